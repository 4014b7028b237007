//! The few functions that are written for Lua alone. The binding reads this file as it does the SDK's,
//! so each module adds to the type of its name, and a first parameter `this` makes a method.

pub mod dice {
    use crate::failure::Problem;
    use crate::stack::{Slot, push_table};
    use shiver_sdk::Dice;
    use shiver_sdk::rand::seq::SliceRandom;

    fn length_of(list: Slot) -> usize {
        if !list.is_table() {
            Problem::new(format!(
                "the dice need a list, and are given {}",
                crate::show::describe(list)
            ))
            .fail();
        }
        list.length()
    }

    /// One entry of the list `options`, or `nil` if it is empty.
    pub fn pick(this: &Dice, options: Slot) -> Slot {
        let number = this.roll(0..=length_of(options) as i32 - 1) + 1;
        options.entry(number as usize)
    }

    /// A new list with the entries of `list` in a random order.
    pub fn shuffled(this: &Dice, list: Slot) -> Slot {
        let mut numbers: Vec<usize> = (1..=length_of(list)).collect();
        numbers.shuffle(&mut { this });
        let shuffled = push_table(numbers.len(), 0);
        for (old, new) in numbers.into_iter().zip(1..) {
            list.entry(old);
            shuffled.set_entry(new);
        }
        shuffled
    }
}

pub mod grid {
    use shiver_sdk::{Grid, Pos, Value};

    /// Sets the value at `pos`, if that is inside it.
    pub fn set(this: &mut Grid<Value>, pos: Pos, value: Value) {
        if let Some(old) = this.get_mut(pos) {
            *old = value;
        }
    }
}
