//! Falls, and the perks that depend on where damage comes from.

use super::check;
use crate::rig::Stage;

#[test]
fn a_boar_that_charges_over_the_edge_earns_its_experience_once() {
    check(
        "keys = '.s'\nmap = '''\n:.@...b\n#......'''\nlegend = { b = 'boar', ':' = 'chasm' }
        expect = [{ actor = 'boar', count = 0, message = 'goes over the edge' }, { stats.exp = 16 }]",
    );
}

#[test]
fn so_does_one_that_is_shoved() {
    check(
        "keys = 'pd'\nmap = '@b:'\nlegend = { b = 'boar', ':' = 'chasm' }\nexpect = [{ stats.exp = 16 }]",
    );
}

#[test]
fn a_fall_is_a_death_that_behaviours_hear_of() {
    let data =
        "monster.bag = { glyph = 'b', hp = 5, brain = 'core:idle', behaviours = ['lamp:gassy'] }";
    Stage::default().with_data("m", data).check(
        "game = 'lamp'\nkeys = 'pd'\nmap = '@b::'\nlegend = { b = 'bag', ':' = 'chasm' }
        expect = [{ message = 'bursts into a cloud of gas' }]",
    );
}

#[test]
fn deadeye_adds_to_a_throw_at_any_distance_and_not_to_a_shove() {
    let brute = "legend.B = { monster = 'brute', brain = 'core:idle', hp = 20 }
        player = { statuses = ['bully', 'deadeye'], items = ['harpoon'] }";
    check(&format!(
        "{brute}\nmap = '@B....'\nkeys = 'pd'\nexpect = [{{ actor = 'brute', hp = 17 }}]"
    ));
    for map in ["@B", "@..B"] {
        check(&format!(
            "{brute}\nmap = '{map}'\ncommands = ['throw harpoon at brute']\nexpect = [{{ actor = 'brute', hp = 11 }}]"
        ));
    }
}
