//! The instances that are not running.

use super::guest::Guest;
use super::limits::MAX_IDLE_GUESTS;
use super::runtime::RunnableModule;
use shiver_sdk::Id;

pub struct ModInstance<M: RunnableModule> {
    pub owner: Id,
    pub guest: Guest<M>,
}

pub struct Instances<M: RunnableModule> {
    /// Those that were used in this command, at most one for each mod.
    idle: Vec<ModInstance<M>>,
    /// Those that must be made fresh before they run again, oldest first.
    spare: Vec<ModInstance<M>>,
}

impl<M: RunnableModule> Instances<M> {
    pub fn new() -> Self {
        Self { idle: Vec::new(), spare: Vec::new() }
    }

    /// Takes a mod's instance out of reach while it runs, so that it is never entered twice.
    pub fn take_idle(&mut self, owner: &str) -> Option<ModInstance<M>> {
        let index = self.idle.iter().position(|idle| *idle.owner == *owner)?;
        Some(self.idle.swap_remove(index))
    }

    pub fn take_spare(&mut self, owner: &str) -> Option<Guest<M>> {
        let index = self.spare.iter().rposition(|spare| *spare.owner == *owner)?;
        Some(self.spare.remove(index).guest)
    }

    /// Keeps `instance` for its mod's next call in this command.
    pub fn keep_idle(&mut self, instance: ModInstance<M>) {
        // If the hook asked a brain of the same mod, that call has left an instance of its own.
        self.retire_mod(&instance.owner);
        if self.idle.len() == MAX_IDLE_GUESTS {
            self.retire_all();
        }
        self.idle.push(instance);
        self.drop_extra_spares();
    }

    pub fn retire(&mut self, instance: ModInstance<M>) {
        self.spare.push(instance);
        self.drop_extra_spares();
    }

    pub fn retire_mod(&mut self, owner: &str) {
        if let Some(instance) = self.take_idle(owner) {
            self.retire(instance);
        }
    }

    pub fn retire_all(&mut self) {
        while let Some(instance) = self.idle.pop() {
            self.retire(instance);
        }
    }

    /// Spares take only the room in the pool that idle instances are not using.
    fn drop_extra_spares(&mut self) {
        while self.idle.len() + self.spare.len() > MAX_IDLE_GUESTS {
            self.spare.remove(0);
        }
    }
}
