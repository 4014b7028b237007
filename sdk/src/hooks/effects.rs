//! The methods by which a hook requests effects.

use super::Context;
use crate::{
    ActorId, Cell, DamageSource, Dir, Effect, Flash, Id, ItemId, Message, Overrides, Place, Pos,
    Signal, Spawn, Subject, Text,
};

/// # Effects
///
/// Each of these methods requests a change, which happens once the hook has returned. Damage and
/// healing must be from 0 to 200 million, durations from 0 to a million, and distances from 0 to
/// 1024. [`Effect`] says more about each.
impl Context<'_> {
    /// Takes hit points from `target`.
    pub fn damage(&self, target: ActorId, amount: i32) {
        self.damage_from(target, amount, None, DamageSource::Unknown, self.damage_dealer);
    }

    /// Takes hit points from `target` with the `[damage]` type `kind`, which the target may resist.
    pub fn damage_by(&self, target: ActorId, amount: i32, kind: &str) {
        self.damage_from(target, amount, Some(kind), DamageSource::Unknown, self.damage_dealer);
    }

    /// Takes hit points from `target`, and says what that comes from and who is answerable. The two
    /// methods above leave both to follow from the hook.
    pub fn damage_from(
        &self,
        target: ActorId,
        amount: i32,
        kind: Option<&str>,
        source: DamageSource,
        by: Option<ActorId>,
    ) {
        self.request(Effect::damage(target, amount, kind.map(Id::from), by, source));
    }

    /// Has `attacker` strike at `target` by the game's [`Rules`](crate::Rules), which start from
    /// `amount` and the `[damage]` type `kind`. By the standard rules it always hits for that much.
    pub fn strike(&self, attacker: ActorId, target: ActorId, amount: i32, kind: Option<&str>) {
        let kind = kind.map(Id::from);
        self.request(Effect::attack(attacker, target, amount, kind, DamageSource::Unknown));
    }

    /// Has `attacker` strike an ordinary blow at `target`, which takes no time.
    pub fn strike_blow(&self, attacker: ActorId, target: ActorId) {
        self.request(Effect::attack(attacker, target, 0, None, DamageSource::Blow));
    }

    /// Kills `target`, unless a behaviour averts that. Whoever falls leaves no corpse.
    pub fn kill(&self, target: ActorId, source: DamageSource, by: Option<ActorId>) {
        self.request(Effect::kill(target, by, source));
    }

    /// Gives `target` hit points, up to its maximum.
    pub fn heal(&self, target: ActorId, amount: i32) {
        self.request(Effect::heal(target, amount));
    }

    /// Adds `by`, which may be negative, to a stat.
    pub fn change_stat(&self, target: ActorId, stat: &str, by: i32) {
        self.request(Effect::change_stat(target, stat.into(), by));
    }

    /// Sets a stat's value before modifiers.
    pub fn set_stat(&self, target: ActorId, stat: &str, value: i32) {
        self.request(Effect::set_stat(target, stat.into(), value));
    }

    /// Gives `target` a status for a number of `turns` after this one, or permanently if that is
    /// `None`.
    pub fn add_status(&self, target: ActorId, status: &str, turns: impl Into<Option<u32>>) {
        self.request(Effect::add_status(target, status.into(), turns.into()));
    }

    /// Takes a status away.
    pub fn remove_status(&self, target: ActorId, status: &str) {
        self.request(Effect::remove_status(target, status.into()));
    }

    /// Shoves `target` up to `distance` cells.
    pub fn push(&self, target: ActorId, dir: Dir, distance: i32) {
        self.request(Effect::push(target, dir, distance));
    }

    /// Puts `target` on the free cell nearest to `to`.
    pub fn teleport(&self, target: ActorId, to: Pos) {
        self.request(Effect::teleport(target, to));
    }

    /// Makes a monster. Its id can be remembered, and used in this hook's later effects.
    /// It first acts next turn. If no cell within 8 is free, it never appears.
    pub fn spawn(&self, spawn: Spawn) -> ActorId {
        let id = ActorId(self.new_id());
        self.request(Effect::spawn(id, spawn.into()));
        id
    }

    /// Takes a monster out of the game without killing it.
    pub fn remove(&self, target: ActorId) {
        self.request(Effect::remove(target));
    }

    /// Turns `target` into another kind of monster.
    pub fn transform(&self, target: ActorId, kind: impl Into<Id>) {
        self.request(Effect::transform(target, kind.into()));
    }

    /// Moves `target` to another side. `player` and `monsters` are built in.
    pub fn set_faction(&self, target: ActorId, faction: impl Into<Id>) {
        self.request(Effect::set_faction(target, faction.into()));
    }

    /// Gives `target` another brain.
    pub fn set_brain(&self, target: ActorId, brain: impl Into<Id>) {
        self.request(Effect::set_brain(target, brain.into()));
    }

    /// Wakes a monster or puts it to sleep.
    pub fn set_asleep(&self, target: ActorId, asleep: bool) {
        self.request(Effect::set_asleep(target, asleep));
    }

    /// Hides or exposes an actor.
    pub fn set_hidden(&self, target: ActorId, hidden: bool) {
        self.request(Effect::set_hidden(target, hidden));
    }

    /// Makes an item in an actor's pack or on a cell. Its id can be used in this hook's later
    /// effects.
    pub fn give(&self, to: impl Into<Place>, kind: impl Into<Id>) -> ItemId {
        let id = ItemId(self.new_id());
        self.request(Effect::give(id, kind.into(), to.into()));
        id
    }

    /// Moves an item, from wherever it is, to an actor or a cell.
    pub fn take(&self, item: ItemId, to: impl Into<Place>) {
        self.request(Effect::take_item(item, Some(to.into())));
    }

    /// Destroys an item, or a whole stack.
    pub fn destroy(&self, item: ItemId) {
        self.request(Effect::take_item(item, None));
    }

    /// Puts a carried item on, in place of whatever is in its slot.
    pub fn equip(&self, item: ItemId) {
        self.request(Effect::set_equipped(item, true));
    }

    /// Takes a carried item off.
    pub fn unequip(&self, item: ItemId) {
        self.request(Effect::set_equipped(item, false));
    }

    /// Sets how many there are in a stack, up to a million; 0 destroys it. An item whose definition
    /// does not have `stacks` is never more than one.
    pub fn set_count(&self, item: ItemId, count: u32) {
        self.request(Effect::set_count(item, count));
    }

    /// Takes `count` from a stack as an item of their own, and returns its id. It joins the stack
    /// again when the action is over, unless it has come to differ or has been moved.
    ///
    /// If the stack has no more than `count`, nothing is made. Then use the stack itself.
    pub fn split(&self, from: ItemId, count: u32) -> ItemId {
        let id = ItemId(self.new_id());
        self.request(Effect::split(id, from, count));
        id
    }

    /// Replaces what is laid over an actor or an item. To change one part, start from its
    /// [`overrides`](Self::overrides).
    ///
    /// A kind takes only a name, a glyph, a colour and a description. Until they are lifted by
    /// [`learn`](Self::learn), they are all that the player or a bot knows of things of that kind.
    pub fn set_overrides(&self, subject: impl Into<Subject>, overrides: Overrides) {
        self.request(Effect::set_overrides(subject.into(), overrides.into()));
    }

    /// Shows the player what something really is: lifts a kind's overrides, or makes those of an
    /// actor or an item no longer secret.
    pub fn learn(&self, subject: impl Into<Subject>) {
        let subject = subject.into();
        let overrides = match subject {
            Subject::Kind(..) => Overrides::new(),
            _ => self.overrides(subject.clone()).secret(false),
        };
        self.set_overrides(subject, overrides);
    }

    /// Changes a cell's terrain.
    pub fn set_tile(&self, pos: Pos, cell: impl Into<Cell>) {
        self.request(Effect::set_tile(pos, cell.into().into()));
    }

    /// Sets a `[field]`'s intensity on some cells; 0 clears it. Cells off the map are ignored.
    pub fn set_field(&self, field: &str, cells: impl IntoIterator<Item = Pos>, intensity: u8) {
        let cells = cells.into_iter().map(|pos| (pos, intensity)).collect();
        self.request(Effect::set_field(field.into(), cells));
    }

    /// Adds the terrain within `radius` of `centre` to what the player remembers.
    pub fn reveal(&self, centre: Pos, radius: i32) {
        self.request(Effect::reveal(centre, radius));
    }

    /// Marks cells as about to be struck, for `turns` after this one.
    pub fn threaten(&self, cells: impl IntoIterator<Item = Pos>, turns: u32) {
        self.request(Effect::threaten(cells.into_iter().collect(), turns));
    }

    /// As `threaten`, but the marks count only while `attacker` is there and is not helpless. They
    /// replace its earlier ones, so no `cells` at all take those away.
    pub fn aim(&self, attacker: ActorId, cells: impl IntoIterator<Item = Pos>, turns: u32) {
        self.request(Effect::aim(attacker, cells.into_iter().collect(), turns));
    }

    /// Makes a sound that carries `range` cells. `label` tells those who hear it what it was, such
    /// as `howl`.
    pub fn noise(&self, pos: Pos, range: i32, label: &str) {
        self.request(Effect::noise(pos, range, label.into()));
    }

    /// Sends a signal to the behaviours that listen.
    pub fn signal(&self, signal: impl Into<Signal>) {
        self.request(Effect::signal(signal.into(), None));
    }

    /// Sends a signal when this turn and `turns` more have ended.
    pub fn timer(&self, turns: u32, signal: impl Into<Signal>) {
        self.request(Effect::signal(signal.into(), Some(turns)));
    }

    /// Sends the player to a `[level]`.
    pub fn travel(&self, level: &str) {
        self.request(Effect::travel(level.into()));
    }

    /// Opens an `[encounter]` once this turn is over, if it is then available.
    pub fn start_encounter(&self, encounter: &str) {
        self.request(Effect::start_encounter(encounter.into()));
    }

    /// Adds a line to the player's log.
    pub fn say(&self, message: impl Into<Message>) {
        self.request(Effect::say(message.into()));
    }

    /// Draws `glyph` for a moment on those of `cells` that the player can see, spreading from the
    /// first.
    pub fn show(&self, cells: impl IntoIterator<Item = Pos>, glyph: char, color: &str) {
        let cells = cells.into_iter().collect();
        self.request(Effect::show(Flash { cells, glyph, color: color.into(), travels: false }));
    }

    /// Shows a missile crossing `cells`, such as those of a [`line_of_fire`](Self::line_of_fire).
    pub fn show_missile(&self, cells: impl IntoIterator<Item = Pos>, glyph: char, color: &str) {
        let cells = cells.into_iter().collect();
        self.request(Effect::show(Flash { cells, glyph, color: color.into(), travels: true }));
    }

    /// Ends the run in victory.
    pub fn win(&self, text: impl Into<Text>) {
        self.request(Effect::end_run(true, text.into()));
    }

    /// Ends the run in the player's death.
    pub fn lose(&self, text: impl Into<Text>) {
        self.request(Effect::end_run(false, text.into()));
    }

    /// Takes the next free id, for a spawn or an item.
    fn new_id(&self) -> u32 {
        let id = self.next_id.get();
        self.next_id.set(id + 1);
        id
    }
}
