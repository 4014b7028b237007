//! Arbitrary well-formed replies and queries never break the world.

use crate::rig::{Folder, Stage, seeded_config, sized};
use proptest::prelude::*;
use shiver::unstable::content::BuiltinStat;
use shiver::unstable::disk::Disk;
use shiver::unstable::journal::Recording;
use shiver::unstable::player::choose_at_random;
use shiver::unstable::replay::verify::Verifier;
use shiver::unstable::world::World;
use shiver_sdk::abi::{
    Choice, Host, Occasion, Offer, Page, PartInfo, Query, Reply, Role, Thought, View,
};
use shiver_sdk::facts::Facts;
use shiver_sdk::prelude::*;
use shiver_sdk::wire::{Bytes, decode};

const DATA: &str = include_str!("../../fuzz/src/data.toml");
const SCENARIO: &str = include_str!("../../fuzz/src/scenario.toml");

/// Makes values that are mostly sensible, and now and then absent or absurd.
struct Chaos {
    dice: Dice,
    next_id: std::cell::Cell<u32>,
}

impl Chaos {
    fn one<T: Clone>(&self, usual: &[T], odd: &[T]) -> T {
        self.dice.pick(if self.dice.chance(2) { odd } else { usual }).unwrap().clone()
    }

    fn maybe<T>(&self, value: T) -> Option<T> {
        self.dice.chance(50).then_some(value)
    }

    fn number(&self) -> i32 {
        self.one(&[0, 1, 2, 5, 20], &[i32::MIN, -1, 1024, 200_000_000, i32::MAX])
    }

    fn pos(&self) -> Pos {
        let along = || self.one(&[0, 1, 2, 3, 4], &[-1, 1024, -30_000, 30_000, i32::MAX]);
        Pos::new(along(), along())
    }

    fn id(&self) -> u32 {
        let recent = self.next_id.get().saturating_sub(self.dice.roll(1..=4) as u32);
        self.one(&[1, 2, 3, recent, recent, self.dice.roll(4..=20) as u32], &[0, u32::MAX])
    }

    fn new_id(&self) -> u32 {
        self.one(
            &[self.next_id.replace(self.next_id.get() + 1)],
            &[1, self.next_id.get(), u32::MAX],
        )
    }

    fn name(&self, others: &[&str]) -> Id {
        self.one(&[&["it"], others].concat(), &["", ":", "nobody", "core:floor", "a:b:c"]).into()
    }

    fn dir(&self) -> Dir {
        *self.dice.pick(&Dir::ALL).unwrap()
    }

    fn place(&self) -> Place {
        self.one(&[self.pos().into(), ActorId(self.id()).into()], &[Place::Unknown])
    }

    fn action(&self) -> Action {
        let item = ItemId(self.id());
        let aim = self.maybe(self.pos());
        let actions = [
            Action::Wait,
            Action::Move(self.dir()),
            Action::Move(self.dir()),
            Action::Attack(ActorId(self.id())),
            Action::Stairs(self.one(&[Way::Up], &[Way::Down])),
            Action::PickUp(item),
            Action::Drop(item),
            Action::Equip(item),
            Action::Unequip(item),
            Action::Use(item, aim),
            Action::Throw(item, self.pos()),
            Action::Dig(self.dir()),
            Action::Ability(self.name(&[]).within("test"), aim),
            Action::Close(self.dir()),
            Action::Talk(ActorId(self.id())),
        ];
        self.one(&actions, &[Action::Unknown])
    }

    fn effect(&self) -> Effect {
        let who = ActorId(self.id());
        let item = ItemId(self.id());
        let pos = self.pos();
        let n = self.number();
        let it = || self.name(&[]);
        let flag = self.dice.chance(50);
        let turns = self.maybe(n as u32);
        let stat =
            self.name(&["hp", "max_hp", "speed", "sight", "reach", "attack", "capacity", "gold"]);
        let scopes =
            [Scope::Mod, Scope::Profile, Scope::Level, pos.into(), who.into(), item.into()];
        let source = self.one(
            &[DamageSource::Blow, DamageSource::Throw, DamageSource::Fall],
            &[DamageSource::Unknown],
        );
        let tiles = ["core:wall", "core:door", "core:chasm"];

        // The length makes the compiler ask for a line here for each effect that the SDK gains.
        let makers: [&dyn Fn() -> Effect; Effect::COUNT] = [
            &|| Effect::damage(who, n, self.maybe(it()), self.maybe(ActorId(self.id())), source),
            &|| Effect::heal(who, n),
            &|| Effect::change_stat(who, stat.clone(), n.wrapping_sub(3)),
            &|| Effect::set_stat(who, stat.clone(), n.max(1)),
            &|| Effect::add_status(who, it(), turns),
            &|| Effect::remove_status(who, it()),
            &|| Effect::push(who, self.dir(), n),
            &|| Effect::teleport(who, pos),
            &|| Effect::spawn(ActorId(self.new_id()), self.spawn(pos).into()),
            &|| Effect::remove(who),
            &|| Effect::transform(who, self.name(&["lamp:brute"])),
            &|| Effect::set_faction(who, self.name(&["player", "monsters"])),
            &|| Effect::set_brain(who, self.name(&["core:hunter"])),
            &|| Effect::set_asleep(who, flag),
            &|| Effect::set_hidden(who, flag),
            &|| Effect::give(ItemId(self.new_id()), self.name(&["many"]), self.place()),
            &|| Effect::take_item(item, self.maybe(self.place())),
            &|| Effect::set_tile(pos, Cell::of(self.name(&tiles)).into()),
            &|| Effect::set_field(it(), vec![(pos, n as u8), (self.pos(), 2)]),
            &|| Effect::reveal(pos, n),
            &|| Effect::threaten(vec![pos], n as u32),
            &|| Effect::aim(who, vec![pos], n as u32),
            &|| Effect::noise(pos, n, it()),
            &|| Effect::signal(Signal::new(it()).actor(who).at(pos).item(item), turns),
            &|| Effect::travel(self.name(&["other", "other@3"])),
            &|| Effect::say(Message::new("{me} {a} {b:x|y} {").with("a", who).with("b", item)),
            &|| Effect::show(self.flash()),
            // Ending the run must be rare, or little else would be tried.
            &|| {
                self.one(
                    &[Effect::heal(who, 1)],
                    &[Effect::end_run(flag, "So.".into()), Effect::Unknown],
                )
            },
            &|| Effect::store(self.one(&scopes, &[Scope::Unknown]), it(), Bytes(vec![n as u8])),
            &|| Effect::set_flag(it(), n),
            &|| Effect::start_encounter(self.name(&["other"])),
            &|| Effect::attack(ActorId(self.id()), who, n, self.maybe(it()), source),
            // The player's death would end the run too often.
            &|| {
                Effect::kill(
                    self.one(&[ActorId(who.0.max(2))], &[who]),
                    self.maybe(ActorId(self.id())),
                    source,
                )
            },
            &|| Effect::set_overrides(self.subject(), self.overrides().into()),
            &|| Effect::set_equipped(item, flag),
            &|| Effect::set_count(item, n as u32),
            &|| Effect::split(ItemId(self.new_id()), item, n as u32),
            &|| Effect::add_to_profile(it(), Bytes(vec![n as u8])),
        ];
        self.dice.pick(&makers).unwrap()()
    }

    fn subject(&self) -> Subject {
        let kind = self.name(&["many"]);
        let subjects = [
            ActorId(self.id()).into(),
            ItemId(self.id()).into(),
            Subject::item_kind(&kind),
            Subject::monster_kind(&kind),
        ];
        self.one(&subjects, &[Subject::Unknown, Subject::Kind(Category::Tile, kind)])
    }

    fn overrides(&self) -> Overrides {
        let look = Overrides::new()
            .name(self.one(&["odd"], &["", "\u{1b}[2J"]))
            .glyph(self.one(&['x'], &['狼']));
        let stat = self.name(&["max_hp", "speed", "capacity", "sight"]);
        let power = Overrides::new()
            .modifier(&stat, self.number().wrapping_sub(3))
            .tag("odd")
            .shine(self.number() as u8);
        self.one(
            &[Overrides::new(), look, power.clone(), power.secret(true)],
            &[Overrides::new().color("#1")],
        )
    }

    fn table(&self) -> AttackTable {
        let mut table = AttackTable::new().noise(self.number());
        for _ in 0..self.one(&[1, 3], &[0]) {
            let mut row = self
                .one(&[AttackRow::miss(), AttackRow::hit(self.number())], &[AttackRow::default()]);
            row.effects.extend(self.maybe(()).map(|()| self.effect()));
            row.weight = self.one(&[1, 7], &[0, u64::MAX]);
            table.rows.push(row);
        }
        table
    }

    fn question(&self) -> Question {
        let questions = [
            Question::Item(vec![ItemId(self.id()), ItemId(self.id())]),
            Question::Cell(self.number()),
            Question::Direction,
            Question::Number(self.number(), self.number()),
            Question::Text(self.number().max(1) as u32),
        ];
        self.one(&questions, &[Question::Unknown])
    }

    fn spawn(&self, pos: Pos) -> Spawn {
        let mut spawn = Spawn::new(self.name(&["core:skeleton"]), pos);
        spawn.hp = self.maybe(self.number().max(1));
        spawn.group = self.maybe(GroupId(self.id()));
        spawn
    }

    fn flash(&self) -> Flash {
        let mut flash = Flash::default();
        flash.cells = vec![self.pos(), self.pos()];
        flash.glyph = self.one(&['*'], &['\u{1b}']);
        flash.color = self.one(&["red"], &["", "#12"]).into();
        flash
    }

    fn page(&self) -> Page {
        let offer = |id: &str| Offer {
            id: id.into(),
            unavailable: self.maybe("no".into()),
            question: self.maybe(self.question()),
            ..Offer::default()
        };
        let ids = self.one(&[&[][..], &["a"], &["a", "leave"]], &[&["a", "a"]]);
        Page {
            options: ids.iter().map(|id| offer(id)).collect(),
            lethal: self.dice.chance(9),
            takes_turn: self.dice.chance(20),
            ..Page::default()
        }
    }

    fn query(&self) -> Query {
        let from = self.pos();
        let to = self.pos();
        let n = self.number();
        let who = ActorId(self.id());
        let area = Rect::new(from.x, from.y, self.number(), self.number());
        let queries = [
            Query::Actors(Find::all().near(from, n).into()),
            Query::Items(Find::kind(self.name(&[])).into()),
            Query::Inventory(who),
            Query::Tile(from),
            Query::Stat(who, self.name(&["hp"])),
            Query::LineOfSight(from, to),
            Query::LineOfFire(from, to),
            Query::Sight(from, n),
            Query::Step(to, self.dice.chance(50)),
            Query::Path(Route::new(from, to).avoid(self.pos(), n as u16).into()),
            Query::Distances(vec![from, to], self.dice.chance(50), area),
            Query::FreeCells(from, n),
            Query::Passable(area),
            Query::Light(from),
            Query::Overrides(self.subject()),
            Query::Name(self.subject()),
        ];
        self.one(
            &queries,
            &[Query::Could(self.action()), Query::Ask(Some("core:hunter".into()), n as u32)],
        )
    }

    fn reply(view: View, host: &dyn Host) -> Reply {
        let chaos = Self { dice: Dice::new(view.dice), next_id: view.next_id.into() };
        let is_behaviour = view.part.name() == "imp";
        // Behaviours hear of every effect, so they must mostly keep quiet for a turn to get anywhere.
        if is_behaviour && chaos.dice.chance(90) {
            return Reply::default();
        }
        host.query(chaos.query());
        let refusal = Choice::Refuse("No.".into());
        let answer = |choice| Reply { choice: Some(choice), ..Reply::default() };
        let choice = match view.occasion {
            Occasion::MonsterTurn(_) => Some(Choice::Action(chaos.action())),
            Occasion::Action(..) => chaos.maybe(Choice::Action(chaos.action())).or(Some(refusal)),
            Occasion::Effect(_) => {
                chaos.maybe(Choice::Effect(chaos.effect().into())).or(Some(refusal))
            }
            Occasion::Attack(_) => return answer(Choice::Table(chaos.table().into())),
            Occasion::Effort(_) => {
                return answer(Choice::Number(chaos.one(&[6_000, 12_000], &[0, 1, -1, i32::MAX])));
            }
            Occasion::Notice(_) => return answer(Choice::Number(chaos.number())),
            Occasion::Death(_) => chaos.maybe(refusal),
            Occasion::EncounterAvailable => return Reply::default(),
            Occasion::EncounterStart | Occasion::EncounterChoice(..) => {
                Some(Choice::Page(chaos.page().into()))
            }
            _ => chaos.one(&[None], &[Some(refusal), Some(Choice::Unknown)]),
        };
        let effects = (0..chaos.dice.roll(0..=3)).map(|_| chaos.effect()).collect();
        let thought = chaos.maybe(Thought { text: "hm".into(), marks: vec![chaos.pos()] });
        Reply {
            choice,
            effects,
            memory: chaos.maybe(Bytes(vec![1])),
            thought,
            is_certain: chaos.dice.chance(50),
        }
    }
}

fn check_invariants(world: &World) {
    let level = &world.here;
    for actor in level.actors.values() {
        assert_eq!(world.actor_at(actor.pos), Some(actor.id), "one actor a cell, on the map");
        let least = i32::from(!(actor.is_player() && world.is_over()));
        assert!((least..=actor.builtin_stat(BuiltinStat::MaxHp)).contains(&actor.hp), "{actor:?}");
        assert!(actor.id.0 < world.next_id && !level.items.contains_key(&ItemId(actor.id.0)));
        assert!(actor.items.iter().all(|item| level.items[item].holder() == Some(actor.id)));
        assert!(
            world.carried(actor).filter(|item| item.equipped).count() <= 1,
            "there is one slot"
        );
        assert!((-5..=5).contains(&world.stat(actor, "test:it").unwrap()));
    }
    let occupied = world.bounds().cells().filter_map(|pos| world.actor_at(pos));
    assert_eq!(occupied.count(), level.actors.len());
    for item in level.items.values() {
        assert!(item.count == 1 || (item.count > 1 && item.def.stacks), "{item:?}");
        match item.place {
            Place::Floor(pos) => assert!(world.bounds().contains(pos) && !item.equipped),
            _ => {
                let holder = item.holder().unwrap();
                let holder = level.actors.get(&holder).or(level.dormant.get(&holder));
                assert!(holder.unwrap().items.contains(&item.id));
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded_config(sized(100, 600)))]

    #[test]
    fn sampled_replies_leave_the_world_whole_and_a_recording_that_verifies(seed: u64) {
        let topics = (1..=25).chain([30]).map(|tag| decode(&[1, tag]).unwrap()).collect();
        let rules = vec![Topic::AttackTable, Topic::ActionTime, Topic::NoticeChance, Topic::Kill];
        let parts = vec![
            PartInfo { name: "it".into(), role: Role::Brain, topics: Vec::new() },
            PartInfo { name: "tale".into(), role: Role::Encounter, topics: Vec::new() },
            PartInfo { name: "imp".into(), role: Role::Behaviour, topics },
            PartInfo { name: "law".into(), role: Role::Rules, topics: rules },
        ];
        let folder = Folder::new();
        let rules = if seed % 2 == 0 { "patch.game.'core:basic'.rules = 'law'" } else { "" };
        let stage = Stage::default().with_hook("test", parts, &format!("{DATA}{rules}"), Chaos::reply);
        let mut run = stage.clone().saving_to(&folder.path("a")).open(&format!("seed = '{seed}'\ndark = {}\n{SCENARIO}", seed % 3 == 0));
        let player = Chaos { dice: Dice::new(seed), next_id: 12.into() };
        for _ in 0..40 {
            check_invariants(run.world());
            let offer = run.world().encounters.open.iter().flat_map(|open| open.available()).next();
            match offer.map(|offer| choose_at_random(run.world(), offer, &player.dice)) {
                _ if run.world().is_over() => break,
                Some(choice) => assert_eq!(run.0.execute(choice).unwrap().refusal, None),
                None => _ = run.act(player.action()),
            }
        }
        if !run.world().is_over() {
            crate::lab::seeking::check_snapshot(run.world());
        }
        let mut recording = Recording::open(&Disk, &folder.path("a"), None).unwrap();
        let findings = Verifier::of(&stage.library().unwrap()).verify(&mut recording).unwrap();
        prop_assert!(!findings.has_changes() && findings.commands_with_other_rules == 0, "{findings:?}");
        prop_assert_eq!(recording.world.digest(), run.world().digest());
    }
}
