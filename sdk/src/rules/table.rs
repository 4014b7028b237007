//! Every way in which an attack can come out.

use super::Roll;
use crate::{Context, Effect, Id, Strike, Text};

crate::record! {
    /// The ways in which an attack can come out. The host draws one row, and shows the player the
    /// odds of them all.
    ///
    /// ```
    /// # use shiver_sdk::prelude::*;
    /// let coin = AttackTable::new().row(1, AttackRow::miss()).row(1, AttackRow::hit(4));
    /// assert_eq!(coin.damage().chance(|damage| damage > 0), 50);
    /// ```
    #[non_exhaustive]
    pub struct AttackTable {
        /// The rows. Laid end to end, their weights are the rolls from 0 upward.
        pub rows: Vec<AttackRow>,
        /// The `[damage]` type, in place of the attack's own.
        pub kind: Option<Id>,
        /// How many cells the sound of the attack carries from its target; 0 for none.
        pub noise: i32,
    }
}

impl AttackTable {
    /// A table with no rows yet. It needs at least one.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes a table from the row that `row_for` gives each value of `roll`, lowest first.
    pub fn from_roll(roll: &Roll, mut row_for: impl FnMut(i32) -> AttackRow) -> Self {
        let mut table = Self::new();
        for &(value, weight) in roll.outcomes() {
            table = table.row(weight, row_for(value));
        }
        table
    }

    /// Adds `row`, with a chance in proportion to `weight`.
    pub fn row(mut self, weight: u64, row: AttackRow) -> Self {
        if let Some(last) = self.rows.last_mut()
            && last.has_same_result(&row)
        {
            last.weight += weight;
        } else if weight > 0 {
            self.rows.push(AttackRow { weight, ..row });
        }
        self
    }

    /// Makes the attack heard for `range` cells.
    pub fn noise(self, range: i32) -> Self {
        Self { noise: range, ..self }
    }

    /// Gives the damage the `[damage]` type `kind`.
    pub fn kind(self, kind: impl Into<Id>) -> Self {
        Self { kind: Some(kind.into()), ..self }
    }

    /// The damage of its rows, before any behaviour or resistance. A row that does not land has 0.
    pub fn damage(&self) -> Roll {
        let damage_of = |row: &AttackRow| if row.strike.landed() { row.damage } else { 0 };
        Roll::weighted(self.rows.iter().map(|row| (damage_of(row), row.weight)))
    }
}

crate::record! {
    /// One way in which an attack can come out.
    #[non_exhaustive]
    pub struct AttackRow {
        /// Its share of the table.
        pub weight: u64,
        /// What kind of strike it is.
        pub strike: Strike,
        /// The damage, if the strike lands. Behaviours and resistance may still change it.
        pub damage: i32,
        /// Whether a hit is told with the `high` line of the game's `blows`, and not the `low` one.
        pub is_high: bool,
        /// The line for the log, in place of the game's. In it, `{a}` is the attacker, `{b}` the
        /// target, `{n}` the damage and `{roll}` the roll.
        pub line: Option<Text>,
        /// What else happens, after the damage.
        pub effects: Vec<Effect>,
    }
}

impl AttackRow {
    /// The attacker misses.
    pub fn miss() -> Self {
        Self { strike: Strike::Miss, ..Self::default() }
    }

    /// The target blocks.
    pub fn block() -> Self {
        Self { strike: Strike::Block, ..Self::default() }
    }

    /// An ordinary hit.
    pub fn hit(damage: i32) -> Self {
        Self { strike: Strike::Hit, damage, ..Self::default() }
    }

    /// A critical hit.
    pub fn critical(damage: i32) -> Self {
        Self { strike: Strike::Critical, damage, ..Self::default() }
    }

    /// Gives it its own line for the log.
    pub fn line(self, line: impl Into<Text>) -> Self {
        Self { line: Some(line.into()), ..self }
    }

    /// Has whatever `request` asks of `cx` happen only if this row is drawn.
    ///
    /// ```
    /// # use shiver_sdk::prelude::*;
    /// # fn row(cx: &Context, attack: &Attack) -> AttackRow {
    /// AttackRow::critical(9).then(cx, || cx.add_status(attack.target, "core:stunned", 1))
    /// # }
    /// ```
    pub fn then(mut self, cx: &Context, request: impl FnOnce()) -> Self {
        self.effects.extend(cx.take_effects_of(request));
        self
    }

    fn has_same_result(&self, other: &Self) -> bool {
        let Self { weight: _, strike, damage, is_high, line, effects } = self;
        (*strike, *damage, *is_high) == (other.strike, other.damage, other.is_high)
            && *line == other.line
            && *effects == other.effects
    }
}
