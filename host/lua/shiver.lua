---@meta
-- What Shiver offers to a script, for the Lua language server. It is made from the SDK's source.

shiver = {}

---Writes out any value, with the contents of its tables, as `print` does.
---@param value any
---@return string
function shiver.show(value) end

---@class shiver.Monster
---@field [string] any
---Chooses the monster's action for this turn. Any effects that this requests land before the action.
---@field on_monster_turn? fun(self: shiver.Monster, turn: shiver.Turn): shiver.Action|nil

---A brain, which chooses a monster's actions. Each monster that has the brain gets its own copy of the struct, and the game keeps that from turn to turn.
---@param name string
---@return shiver.Monster
function shiver.monster(name) end

---@class shiver.Behaviour
---@field [string] any
---@field TOPICS? shiver.Topic[]
---Called at the end of each turn, when everyone who was due has acted. This needs `Topic::TurnEnd`. A tile's behaviour is called only while someone is on the tile.
---@field on_turn_end? fun(self: shiver.Behaviour, cx: shiver.Context)
---Called after something has happened. This needs the `Topic` with the same name as the event.
---@field on_event? fun(self: shiver.Behaviour, cx: shiver.Context, event: shiver.Event)
---Called when `actor` is about to take `action`. The behaviour may change it or refuse it. This needs `Topic::Action`.
---@field before_action? fun(self: shiver.Behaviour, cx: shiver.Context, actor: shiver.ActorId, action: shiver.Action): shiver.Verdict|shiver.Action|nil
---Called when `effect` is about to land. The behaviour may change it or refuse it. This needs `Topic::Effect`. An attack's damage is an effect too. With `Topic::Dealing`, the attacker's behaviour hears of it first.
---@field before_effect? fun(self: shiver.Behaviour, cx: shiver.Context, effect: shiver.Effect): shiver.Verdict|nil
---Called when the behaviour's item or ability is used. A refused use costs the user nothing, and whatever any behaviour asked for because of it is undone. This needs `Topic::Use`.
---@field on_use? fun(self: shiver.Behaviour, cx: shiver.Context, usage: shiver.Usage): shiver.Verdict|nil
---Called once a turn, for all the cells of the behaviour's field together, so that it can spread, fade or burn. This needs `Topic::Field`.
---@field on_field_turn? fun(self: shiver.Behaviour, cx: shiver.Context, field: shiver.Field)
---Called when an actor, which may be the player, is about to die. A refusal averts the death, and leaves the actor with at least 1 hit point. This needs `Topic::Death`.
---@field before_death? fun(self: shiver.Behaviour, cx: shiver.Context, death: shiver.Death): shiver.Verdict|nil
---Returns lines to add to what the player reads on looking at `pos`, which is in sight. It is called for the cell, and for what the player knows to be there. It cannot request effects. This needs `Topic::Look`.
---@field on_look? fun(self: shiver.Behaviour, cx: shiver.Context, pos: shiver.Pos): string[]|nil

---Code that reacts to what happens in the game. The struct is its memory. The place where a mod's data lists the behaviour decides what it hears, and what its memory belongs to: | Listed in `behaviours` of | It hears what concerns | One memory for each | |---|---|---| | `mod.toml` or a `[game]` | anything | run | | a `[monster]` or a `[status]` | that actor | actor | | an `[item]` | the item and its holder | item | | a `[tile]` | the cell and whoever is on it | cell | | an `[ability]` | its use | user | | a `[field]` | its update | level |
---@param name string
---@return shiver.Behaviour
function shiver.behaviour(name) end

---@class shiver.Encounter
---@field [string] any
---Whether it can start now, given that its definition's `prereq`, `once` and `cooldown` allow it. Effects requested here are dropped.
---@field is_available? fun(self: shiver.Encounter, cx: shiver.Context): boolean|nil
---Returns the encounter's first step.
---@field on_start? fun(self: shiver.Encounter, cx: shiver.Context): shiver.Step
---Handles the player's `choice`, which was an available option of the last step, and returns the next step.
---@field on_choice? fun(self: shiver.Encounter, cx: shiver.Context, choice: any): shiver.Step
---Handles a `choice` that was offered with `Step::ask`, and the player's `answer` to its question. An encounter that asks must have this method.
---@field on_answer? fun(self: shiver.Encounter, cx: shiver.Context, choice: any, answer: shiver.Input): shiver.Step

---An encounter in code, named by an `[encounter]`'s `code`. The struct is its memory, and lasts for the whole run: from step to step, and from one meeting to the next. Its effects leave the player at least 1 hit point unless the step is `lethal`. If a hook faults, the encounter closes and the player gets back what its earlier steps took.
---@param name string
---@return shiver.Encounter
function shiver.encounter(name) end

---@class shiver.Generator
---@field [string] any
---Sets the terrain of `level`, and places its monsters and items.
---@field on_generate_level? fun(self: shiver.Generator, level: shiver.Level)

---Makes a level, as a `[level]`'s `generator`, or adds to one, as one of its `decorators`. Its dice depend only on the seed and the level, so a seed gives the same floors however it is played. If the stairs or an item cannot be reached, the host tries again with other dice.
---@param name string
---@return shiver.Generator
function shiver.generator(name) end

---@class shiver.Rules
---@field [string] any
---Every way in which `attack` can come out. This needs `Topic::AttackTable`.
---@field attack_table? fun(self: shiver.Rules, cx: shiver.Context, attack: shiver.Attack): shiver.AttackTable|table<string, any>|nil
---How many ticks an action takes, from 1 to 120 million. An ordinary one takes `Effort::ORDINARY_TICKS`. This needs `Topic::ActionTime`.
---@field action_time? fun(self: shiver.Rules, cx: shiver.Context, effort: shiver.Effort): integer|nil
---The percentage chance that the observer notices. This needs `Topic::NoticeChance`.
---@field notice_chance? fun(self: shiver.Rules, cx: shiver.Context, notice: shiver.Notice): integer|nil
---Requests what a monster's death earns. The monster can still be asked about, and the effects land once it is gone. This needs `Topic::Kill`.
---@field on_kill? fun(self: shiver.Rules, cx: shiver.Context, death: shiver.Death)

---A game's rules, named by its `rules`. Each method starts out as the `standard` rule. The first three only answer. They cannot request effects, and they give chances and never roll them, so that the odds which the player is shown are exact. If one faults, the standard rule decides that one time.
---@param name string
---@return shiver.Rules
function shiver.rules(name) end

---@class shiver.Migration
---@field [string] any
---Takes `old` from its version to the next. State that it leaves alone is kept as it is.
---@field on_migrate? fun(self: shiver.Migration, old: shiver.OldState)

---Brings a mod's stored state up to the `state_version` in its `mod.toml`. When a save holds an older version, the host calls this for each piece of the mod's state, once for each version in between. If any call fails, no state changes, and the mod lies dormant in that run until a build that can migrate it comes.
---@param name string
---@return shiver.Migration
function shiver.migration(name) end

---@class shiver.Bot
---@field [string] any
---Chooses the player's next action. If the action is refused, the player waits.
---@field on_bot_turn? fun(self: shiver.Bot, turn: shiver.Turn): shiver.Action|nil
---Chooses one of `options`, which are the ids of the available options of `encounter`. If this returns `nil`, the last option is taken.
---@field on_bot_choice? fun(self: shiver.Bot, cx: shiver.Context, encounter: string, options: string[]): string|nil
---Answers the `question` of the `option` that it has chosen. If this returns `nil`, the answer is the first item, the player's own cell, north, the least number or no text.
---@field on_bot_answer? fun(self: shiver.Bot, cx: shiver.Context, encounter: string, option: string, question: shiver.Question): shiver.Input|nil

---Plays for the player, to measure a game's balance. Every question, `omniscient` ones too, is answered from what the player knows: remembered terrain, noticed items and the actors in sight. Stored state and flags read as unset. A thing that the player has not learnt has an empty `kind`. Paths keep off hazards, as the player's own travel does. A bot has no memory and can request no effect, so a run that is stopped and resumed goes on as it would have.
---@param name string
---@return shiver.Bot
function shiver.bot(name) end

---What an actor does with its turn. The player and monsters have the same choices. A monster whose action is refused loses the turn, and reads why in `Turn::refusal`.
---@class shiver.Action
---@field type "wait"|"move"|"attack"|"stairs"|"pick_up"|"drop"|"equip"|"unequip"|"use"|"throw"|"dig"|"ability"|"close"|"talk"
---@field dir shiver.Dir
---@field target any
---@field way shiver.Way
---@field item shiver.ItemId
---@field ability string
---@field other shiver.ActorId

---@class shiver.Action.Table
shiver.Action = {}

---Let the turn pass.
---@return shiver.Action
function shiver.Action.wait() end

---Step. Into an enemy this attacks, into a closed door it opens it, and the player changes places with an ally.
---@param dir shiver.Dir
---@return shiver.Action
function shiver.Action.move(dir) end

---Strike an actor within reach.
---@param target shiver.ActorId|shiver.Actor
---@return shiver.Action
function shiver.Action.attack(target) end

---Take the stairs underfoot. Only the player can; allies nearby follow.
---@param way shiver.Way
---@return shiver.Action
function shiver.Action.stairs(way) end

---Pick up an item underfoot.
---@param item shiver.ItemId|shiver.Item
---@return shiver.Action
function shiver.Action.pick_up(item) end

---Put down a carried item.
---@param item shiver.ItemId|shiver.Item
---@return shiver.Action
function shiver.Action.drop(item) end

---Wear or wield a carried item. What was in its slot is taken off first, at no cost.
---@param item shiver.ItemId|shiver.Item
---@return shiver.Action
function shiver.Action.equip(item) end

---Take off an equipped item.
---@param item shiver.ItemId|shiver.Item
---@return shiver.Action
function shiver.Action.unequip(item) end

---Use a carried item, on a cell if it needs a target.
---@param item shiver.ItemId|shiver.Item
---@param target? shiver.Pos
---@return shiver.Action
function shiver.Action.use(item, target) end

---Throw a carried item at a cell.
---@param item shiver.ItemId|shiver.Item
---@param target shiver.Pos
---@return shiver.Action
function shiver.Action.throw(item, target) end

---Dig through the next cell. It takes a `dig` stat above 0.
---@param dir shiver.Dir
---@return shiver.Action
function shiver.Action.dig(dir) end

---Use an ability, on a cell if it needs a target.
---@param ability string
---@param target? shiver.Pos
---@return shiver.Action
function shiver.Action.ability(ability, target) end

---Close the door in the next cell.
---@param dir shiver.Dir
---@return shiver.Action
function shiver.Action.close(dir) end

---Start the encounter of an actor in the next cell. Only the player can, and a step into such an actor counts as this action.
---@param other shiver.ActorId|shiver.Actor
---@return shiver.Action
function shiver.Action.talk(other) end

---The player or a monster, as it was when the hook began. `Context::stat` gives its other numbers.
---@class shiver.Actor
---Its id, which stays the same for the whole run.
---@field id shiver.ActorId
---Its `[monster]` definition.
---@field kind string
---Where it stands.
---@field pos shiver.Pos
---Its hit points.
---@field hp integer
---The most hit points it can have.
---@field max_hp integer
---Whether it is an ally, a neutral or an enemy of the hook's own actor, or of the player if the hook has none.
---@field stance shiver.Stance
---The faction that it belongs to.
---@field faction string
---The group that it was placed with. An actor that was placed alone has a group to itself.
---@field group shiver.GroupId
---Whether it sleeps. A sleeper's brain is not called.
---@field asleep boolean
---Whether only its allies can see it.
---@field hidden boolean
---Its definition's tags, and its own.
---@field tags string[]
---Its statuses and perks.
---@field statuses string[]
local Actor = {}

---Whether it is the player.
---@return boolean
function Actor:is_player() end

---Whether its stance is `Stance::Enemy`.
---@return boolean
function Actor:is_enemy() end

---Whether its stance is `Stance::Ally`.
---@return boolean
function Actor:is_ally() end

---Whether it has `tag`.
---@param tag string
---@return boolean
function Actor:has_tag(tag) end

---Whether it has the status or perk `status`.
---@param status string
---@return boolean
function Actor:has_status(status) end

---Its hit points, in percent of the most it can have.
---@return integer
function Actor:health_percent() end

---@class shiver.ActorId

---@class shiver.ActorId.Table
---The player.
---@field PLAYER shiver.ActorId
shiver.ActorId = {}

---One actor striking at another, with a blow, a throw or an ability.
---@class shiver.Attack
---Who strikes.
---@field attacker shiver.ActorId
---At whom.
---@field target shiver.ActorId
---How.
---@field source shiver.DamageSource
---The item that is thrown or used. A blow has none: look at what the attacker has equipped.
---@field item shiver.ItemId|nil
---The ability that is used.
---@field ability string|nil
---The item's `thrown`, or the amount that was given to `strike`. It is 0 for a blow.
---@field amount integer
---The `[damage]` type of the weapon, the missile or the ability.
---@field kind string|nil
---Whether the target is asleep, or has a `helpless` status.
---@field is_target_helpless boolean
---The game's `dice`, which is the highest roll of the standard rules.
---@field dice integer

---One way in which an attack can come out.
---@class shiver.AttackRow
---Its share of the table.
---@field weight integer
---What kind of strike it is.
---@field strike shiver.Strike
---The damage, if the strike lands. Behaviours and resistance may still change it.
---@field damage integer
---Whether a hit is told with the `high` line of the game's `blows`, and not the `low` one.
---@field is_high boolean
---The line for the log, in place of the game's. In it, `{a}` is the attacker, `{b}` the target, `{n}` the damage and `{roll}` the roll.
---@field line string|nil
---What else happens, after the damage.
---@field effects shiver.Effect[]
local AttackRow = {}

---@class shiver.AttackRow.Table
shiver.AttackRow = {}

---The attacker misses.
---@return shiver.AttackRow
function shiver.AttackRow.miss() end

---The target blocks.
---@return shiver.AttackRow
function shiver.AttackRow.block() end

---An ordinary hit.
---@param damage integer
---@return shiver.AttackRow
function shiver.AttackRow.hit(damage) end

---A critical hit.
---@param damage integer
---@return shiver.AttackRow
function shiver.AttackRow.critical(damage) end

---Has whatever `request` asks of `cx` happen only if this row is drawn.
---@param cx shiver.Context
---@param request fun()
---@return shiver.AttackRow
function AttackRow:then_(cx, request) end

---The ways in which an attack can come out. The host draws one row, and shows the player the odds of them all.
---@class shiver.AttackTable
---The rows. Laid end to end, their weights are the rolls from 0 upward.
---@field rows shiver.AttackRow[]
---The `[damage]` type, in place of the attack's own.
---@field kind string|nil
---How many cells the sound of the attack carries from its target; 0 for none.
---@field noise integer
local AttackTable = {}

---@class shiver.AttackTable.Table
shiver.AttackTable = {}

---A table with no rows yet. It needs at least one.
---@return shiver.AttackTable
function shiver.AttackTable.new() end

---Makes a table from the row that `row_for` gives each value of `roll`, lowest first.
---@param roll shiver.Roll
---@param row_for fun(a: integer): shiver.AttackRow|table<string, any>
---@return shiver.AttackTable
function shiver.AttackTable.from_roll(roll, row_for) end

---Adds `row`, with a chance in proportion to `weight`.
---@param weight integer
---@param row shiver.AttackRow|table<string, any>
---@return shiver.AttackTable
function AttackTable:row(weight, row) end

---The damage of its rows, before any behaviour or resistance. A row that does not land has 0.
---@return shiver.Roll
function AttackTable:damage() end

---A kind of table in a mod's data.
---@alias shiver.Category "monster"|"tile"|"item"|"status"|"ability"|"field"|"faction"|"stat"|"damage"|"level"|"encounter"

---Terrain to put in a cell: a kind of tile, and how this cell differs from its kind. A tile's name converts to it.
---@class shiver.Cell
---Its `[tile]` definition.
---@field tile string
---A name that replaces the tile's.
---@field name string|nil
---A glyph that replaces the tile's. It must be one column wide.
---@field glyph string|nil
---A colour that replaces the tile's: a name or `#rrggbb`.
---@field color string|nil
---Whether it can be walked on. With `nil`, the tile's definition decides.
---@field walkable boolean|nil
---Whether it blocks sight. With `nil`, the tile's definition decides.
---@field opaque boolean|nil
---Whether it can be dug through. With `nil`, the tile's definition decides.
---@field diggable boolean|nil
---A cost to walk into that replaces the tile's, from 100 to 1000.
---@field cost integer|nil
---If the tile is a stairway, the `[level]` that it leads to in place of the usual one.
---@field leads_to string|nil

---@class shiver.Cell.Table
shiver.Cell = {}

---Makes a cell that is just as the definition `tile` says.
---@param tile string
---@return shiver.Cell
function shiver.Cell.of(tile) end

---A hook's way to ask questions and to request changes. A hook is a transaction. Its questions see the world as it was when the hook began. Its `Effect`s land in order once it has returned, and if it panics or runs out of fuel none do. A *bare* name is one with no `mod:` in front. Given to any method, it means this mod's own definition, or a built-in one such as `hp`. A name that nothing defines, or a number out of range, makes the hook fault, just as a panic does.
---@class shiver.Context
local Context = {}

---The number of the turn being played, from 1. It is 0 while the game is set up.
---@return integer
function Context:turn_number() end

---The dice for this call of the hook. Take all randomness from them, so that a run can be replayed.
---@return shiver.Dice
function Context:dice() end

---The hook's own actor: the monster, the bearer of the status, the holder of the item, the user of the ability, whoever is on the tile, or whom the player bumped into to start the encounter. A behaviour of the whole world has none.
---@return shiver.ActorId|nil
function Context:own_actor() end

---The item that this behaviour belongs to, if it belongs to one.
---@return shiver.ItemId|nil
function Context:own_item() end

---The cell of the tile that this behaviour or encounter belongs to, if it belongs to one.
---@return shiver.Pos|nil
function Context:own_cell() end

---The id of the definition that lists this behaviour. A behaviour of the whole world has none.
---@return string|nil
function Context:own_kind() end

---Reads what this mod stored under `name` in `scope`, or gives the default if nothing is stored.
---@param scope "mod"|"level"|"profile"|shiver.Pos|shiver.ActorId|shiver.GroupId|shiver.ItemId
---@param name string
---@return any
function Context:load(scope, name) end

---Stores `value` under `name` in `scope`, so that later hooks can `load` it. It may take at most 64 KiB. A part's memory is stored under the part's name, so choose another.
---@param scope "mod"|"level"|"profile"|shiver.Pos|shiver.ActorId|shiver.GroupId|shiver.ItemId
---@param name string
---@param value any
function Context:store(scope, name, value) end

---Forgets what was stored under `name` in `scope`.
---@param scope "mod"|"level"|"profile"|shiver.Pos|shiver.ActorId|shiver.GroupId|shiver.ItemId
---@param name string
function Context:forget(scope, name) end

---Adds `entry` to the end of a list in `Scope::Profile`, which is loaded as a `Vec<T>`. Of two runs that store under one name, the later wins, but both keep what they add like this. When a list outgrows 64 KiB, its oldest entries are dropped.
---@param name string
---@param entry any
function Context:add_to_profile(name, entry) end

---Reads a flag of any mod. A flag is a named number, and it is 0 if it was never set.
---@param flag string
---@return integer
function Context:flag(flag) end

---Sets one of this mod's flags, which every mod can read.
---@param flag string
---@param value integer
function Context:set_flag(flag, value) end

---The value of a `[setting]` in this run.
---@param setting string
---@return any
function Context:setting(setting) end

---Takes hit points from `target`.
---@param target shiver.ActorId|shiver.Actor
---@param amount integer
function Context:damage(target, amount) end

---Takes hit points from `target` with the `[damage]` type `kind`, which the target may resist.
---@param target shiver.ActorId|shiver.Actor
---@param amount integer
---@param kind string
function Context:damage_by(target, amount, kind) end

---Takes hit points from `target`, and says what that comes from and who is answerable. The two methods above leave both to follow from the hook.
---@param target shiver.ActorId|shiver.Actor
---@param amount integer
---@param kind? string
---@param source shiver.DamageSource
---@param by? shiver.ActorId|shiver.Actor
function Context:damage_from(target, amount, kind, source, by) end

---Has `attacker` strike at `target` by the game's `Rules`, which start from `amount` and the `[damage]` type `kind`. By the standard rules it always hits for that much.
---@param attacker shiver.ActorId|shiver.Actor
---@param target shiver.ActorId|shiver.Actor
---@param amount integer
---@param kind? string
function Context:strike(attacker, target, amount, kind) end

---Has `attacker` strike an ordinary blow at `target`, which takes no time.
---@param attacker shiver.ActorId|shiver.Actor
---@param target shiver.ActorId|shiver.Actor
function Context:strike_blow(attacker, target) end

---Kills `target`, unless a behaviour averts that. Whoever falls leaves no corpse.
---@param target shiver.ActorId|shiver.Actor
---@param source shiver.DamageSource
---@param by? shiver.ActorId|shiver.Actor
function Context:kill(target, source, by) end

---Gives `target` hit points, up to its maximum.
---@param target shiver.ActorId|shiver.Actor
---@param amount integer
function Context:heal(target, amount) end

---Adds `by`, which may be negative, to a stat.
---@param target shiver.ActorId|shiver.Actor
---@param stat string
---@param by integer
function Context:change_stat(target, stat, by) end

---Sets a stat's value before modifiers.
---@param target shiver.ActorId|shiver.Actor
---@param stat string
---@param value integer
function Context:set_stat(target, stat, value) end

---Gives `target` a status for a number of `turns` after this one, or permanently if that is `nil`.
---@param target shiver.ActorId|shiver.Actor
---@param status string
---@param turns? integer
function Context:add_status(target, status, turns) end

---Takes a status away.
---@param target shiver.ActorId|shiver.Actor
---@param status string
function Context:remove_status(target, status) end

---Shoves `target` up to `distance` cells.
---@param target shiver.ActorId|shiver.Actor
---@param dir shiver.Dir
---@param distance integer
function Context:push(target, dir, distance) end

---Puts `target` on the free cell nearest to `to`.
---@param target shiver.ActorId|shiver.Actor
---@param to shiver.Pos
function Context:teleport(target, to) end

---Makes a monster. Its id can be remembered, and used in this hook's later effects. It first acts next turn. If no cell within 8 is free, it never appears.
---@param spawn shiver.Spawn|table<string, any>
---@return shiver.ActorId
function Context:spawn(spawn) end

---Takes a monster out of the game without killing it.
---@param target shiver.ActorId|shiver.Actor
function Context:remove(target) end

---Turns `target` into another kind of monster.
---@param target shiver.ActorId|shiver.Actor
---@param kind string
function Context:transform(target, kind) end

---Moves `target` to another side. `player` and `monsters` are built in.
---@param target shiver.ActorId|shiver.Actor
---@param faction string
function Context:set_faction(target, faction) end

---Gives `target` another brain.
---@param target shiver.ActorId|shiver.Actor
---@param brain string
function Context:set_brain(target, brain) end

---Wakes a monster or puts it to sleep.
---@param target shiver.ActorId|shiver.Actor
---@param asleep boolean
function Context:set_asleep(target, asleep) end

---Hides or exposes an actor.
---@param target shiver.ActorId|shiver.Actor
---@param hidden boolean
function Context:set_hidden(target, hidden) end

---Makes an item in an actor's pack or on a cell. Its id can be used in this hook's later effects.
---@param to shiver.Pos|shiver.ActorId
---@param kind string
---@return shiver.ItemId
function Context:give(to, kind) end

---Moves an item, from wherever it is, to an actor or a cell.
---@param item shiver.ItemId|shiver.Item
---@param to shiver.Pos|shiver.ActorId
function Context:take(item, to) end

---Destroys an item, or a whole stack.
---@param item shiver.ItemId|shiver.Item
function Context:destroy(item) end

---Puts a carried item on, in place of whatever is in its slot.
---@param item shiver.ItemId|shiver.Item
function Context:equip(item) end

---Takes a carried item off.
---@param item shiver.ItemId|shiver.Item
function Context:unequip(item) end

---Sets how many there are in a stack, up to a million; 0 destroys it. An item whose definition does not have `stacks` is never more than one.
---@param item shiver.ItemId|shiver.Item
---@param count integer
function Context:set_count(item, count) end

---Takes `count` from a stack as an item of their own, and returns its id. It joins the stack again when the action is over, unless it has come to differ or has been moved. If the stack has no more than `count`, nothing is made. Then use the stack itself.
---@param from shiver.ItemId|shiver.Item
---@param count integer
---@return shiver.ItemId
function Context:split(from, count) end

---Replaces what is laid over an actor or an item. To change one part, start from its `overrides`. A kind takes only a name, a glyph, a colour and a description. Until they are lifted by `learn`, they are all that the player or a bot knows of things of that kind.
---@param subject shiver.Subject|shiver.Actor|shiver.ActorId|shiver.Item|shiver.ItemId
---@param overrides shiver.Overrides|table<string, any>
function Context:set_overrides(subject, overrides) end

---Shows the player what something really is: lifts a kind's overrides, or makes those of an actor or an item no longer secret.
---@param subject shiver.Subject|shiver.Actor|shiver.ActorId|shiver.Item|shiver.ItemId
function Context:learn(subject) end

---Changes a cell's terrain.
---@param pos shiver.Pos
---@param cell shiver.Cell|string|table<string, any>
function Context:set_tile(pos, cell) end

---Sets a `[field]`'s intensity on some cells; 0 clears it. Cells off the map are ignored.
---@param field string
---@param cells shiver.Pos[]
---@param intensity integer
function Context:set_field(field, cells, intensity) end

---Adds the terrain within `radius` of `centre` to what the player remembers.
---@param centre shiver.Pos
---@param radius integer
function Context:reveal(centre, radius) end

---Marks cells as about to be struck, for `turns` after this one.
---@param cells shiver.Pos[]
---@param turns integer
function Context:threaten(cells, turns) end

---As `threaten`, but the marks count only while `attacker` is there and is not helpless. They replace its earlier ones, so no `cells` at all take those away.
---@param attacker shiver.ActorId|shiver.Actor
---@param cells shiver.Pos[]
---@param turns integer
function Context:aim(attacker, cells, turns) end

---Makes a sound that carries `range` cells. `label` tells those who hear it what it was, such as `howl`.
---@param pos shiver.Pos
---@param range integer
---@param label string
function Context:noise(pos, range, label) end

---Sends a signal to the behaviours that listen.
---@param signal shiver.Signal|string|table<string, any>
function Context:signal(signal) end

---Sends a signal when this turn and `turns` more have ended.
---@param turns integer
---@param signal shiver.Signal|string|table<string, any>
function Context:timer(turns, signal) end

---Sends the player to a `[level]`.
---@param level string
function Context:travel(level) end

---Opens an `[encounter]` once this turn is over, if it is then available.
---@param encounter string
function Context:start_encounter(encounter) end

---Adds a line to the player's log.
---@param message shiver.Message|string|table<string, any>
function Context:say(message) end

---Draws `glyph` for a moment on those of `cells` that the player can see, spreading from the first.
---@param cells shiver.Pos[]
---@param glyph string
---@param color string
function Context:show(cells, glyph, color) end

---Shows a missile crossing `cells`, such as those of a `line_of_fire`.
---@param cells shiver.Pos[]
---@param glyph string
---@param color string
function Context:show_missile(cells, glyph, color) end

---Ends the run in victory.
---@param text string
function Context:win(text) end

---Ends the run in the player's death.
---@param text string
function Context:lose(text) end

---Gives access to questions about actors and items anywhere on the level, whether or not they are in sight.
---@return shiver.Omniscient
function Context:omniscient() end

---The current level.
---@return shiver.LevelInfo
function Context:level() end

---A stat of `actor`, with its modifiers, unless there is no such actor.
---@param actor shiver.ActorId|shiver.Actor
---@param stat string
---@return integer|nil
function Context:stat(actor, stat) end

---The terrain at `pos`, unless that is off the map.
---@param pos shiver.Pos
---@return shiver.Tile|nil
function Context:tile(pos) end

---How lit `pos` is, from 0 for dark to 100 at a light. It is 100 all over a level that is not dark.
---@param pos shiver.Pos
---@return integer
function Context:light(pos) end

---What is laid over an actor, an item or a kind. It is empty if nothing is.
---@param subject shiver.Subject|shiver.Actor|shiver.ActorId|shiver.Item|shiver.ItemId
---@return shiver.Overrides
function Context:overrides(subject) end

---What the player calls an actor, an item or a kind. Use it in a menu, so that the menu gives away nothing. It is empty if there is no such thing.
---@param subject shiver.Subject|shiver.Actor|shiver.ActorId|shiver.Item|shiver.ItemId
---@return string
function Context:name_of(subject) end

---The cells whose tile matches `find`.
---@param find shiver.Find
---@return shiver.Pos[]
function Context:tiles(find) end

---For each cell of `area`, whether its terrain can be entered: the input for a search of your own.
---@param area shiver.Rect|table<string, any>
---@return shiver.Grid
function Context:passable(area) end

---The cells in `range` of `centre` that can be stood on and are empty, nearest first.
---@param centre shiver.Pos
---@param range integer
---@return shiver.Pos[]
function Context:free_cells(centre, range) end

---Whether nothing opaque lies between two cells.
---@param from shiver.Pos
---@param to shiver.Pos
---@return boolean
function Context:line_of_sight(from, to) end

---The cells a missile would cross after `from`. The last is `to`, the first actor in the way, or the one before something solid.
---@param from shiver.Pos
---@param to shiver.Pos
---@return shiver.Pos[]
function Context:line_of_fire(from, to) end

---The cells seen from `pos` within `range`, in reading order.
---@param pos shiver.Pos
---@param range integer
---@return shiver.Pos[]
function Context:sight_from(pos, range) end

---The cells of the cheapest path, without its start. A search gives up after about 100,000 cells.
---@param route shiver.Route
---@return shiver.Pos[]|nil
function Context:path(route) end

---For the cells of `area`, the cost of reaching the nearest of `goals`. The host works a map out once for all who ask. It reaches 64 cells from the first goal; if the one goal is the player's cell it covers the level, and only `area` costs fuel.
---@param goals shiver.Pos[]
---@param area shiver.Rect|table<string, any>
---@return shiver.DistanceMap
function Context:distance_map(goals, area) end

---Like `distance_map`, but lower values lead away from `threats`, and past them rather than into a dead end.
---@param threats shiver.Pos[]
---@param area shiver.Rect|table<string, any>
---@return shiver.DistanceMap
function Context:flee_map(threats, area) end

---Looks up a table of any mod's data, such as a `[monster]`. This is `nil` if no mod defines it.
---@param category shiver.Category
---@param id string
---@return shiver.Definition|nil
function Context:definition(category, id) end

---The ids of a category's definitions, sorted. If `tag` is given, only definitions with that tag are listed.
---@param category shiver.Category
---@param tag? string
---@return string[]
function Context:definitions(category, tag) end

---Where damage, or a death, came from.
---@alias shiver.DamageSource "blow"|"throw"|"ability"|"field"|"fall"|"other"

---A death that is about to happen. The actor is still on the level.
---@class shiver.Death
---Who is dying.
---@field actor shiver.ActorId
---Who is answerable.
---@field by shiver.ActorId|nil
---What it came from.
---@field source shiver.DamageSource

---One table of a mod's data, with every patch applied.
---@class shiver.Definition
---Its id.
---@field id string
---What players call it.
---@field name string
---Its tags.
---@field tags string[]
---A monster's stats, or an item's or a status's modifiers, where it gives them.
---@field stats table<string, integer>
---Its value of every `[property]` that mods declare.
---@field properties table<string, any>
---The description that the look screen and the menus show.
---@field description string
local Definition = {}

---Whether it has `tag`.
---@param tag string
---@return boolean
function Definition:has_tag(tag) end

---The definition's value for `stat`, or `nil` if it does not list that stat.
---@param stat string
---@return integer|nil
function Definition:stat(stat) end

---Its value of `property`, which is the property's default unless the table sets it.
---@param property string
---@return any
function Definition:property(property) end

---A hook's source of chance. The same hook, in the same situation of the same run, rolls the same numbers, and its rolls change nobody else's. The methods here give the same results in every release. `rand`'s traits work too, as in `cells.shuffle(&mut turn.dice())`, but their sampling may change with `rand`'s version.
---@class shiver.Dice
local Dice = {}

---Rolls a number in `range`. If the range is empty, the result is its start.
---@param least integer
---@param most integer
---@return integer
function Dice:roll(least, most) end

---Returns true `percent` times in a hundred.
---@param percent integer
---@return boolean
function Dice:chance(percent) end

---Picks a cell of `area` at random.
---@param area shiver.Rect|table<string, any>
---@return shiver.Pos
function Dice:cell_in(area) end

---One entry of the list `options`, or `nil` if it is empty.
---@param options any
---@return any
function Dice:pick(options) end

---A new list with the entries of `list` in a random order.
---@param list any
---@return any
function Dice:shuffled(list) end

---One of the eight ways to step. North is up.
---@alias shiver.Dir "north"|"east"|"south"|"west"|"north_east"|"south_east"|"south_west"|"north_west"

---@class shiver.Dir.Table
---The four straight directions, clockwise from north.
---@field STRAIGHT shiver.Dir[]
---The straight directions, then the diagonals. Ties are broken in this order.
---@field ALL shiver.Dir[]
shiver.Dir = {}

---What one step adds to `x` and `y`.
---@param self string
---@return integer
---@return integer
function string.delta(self) end

---Whether a step changes both `x` and `y`.
---@param self string
---@return boolean
function string.is_diagonal(self) end

---The direction that undoes a step in this one.
---@param self string
---@return shiver.Dir
function string.opposite(self) end

---Holds, for each cell, the cost of the cheapest way to a goal. An actor that keeps stepping to a lower value arrives at a goal.
---@class shiver.DistanceMap
local DistanceMap = {}

---@class shiver.DistanceMap.Table
shiver.DistanceMap = {}

---The distances to the nearest of `goals`. `cost` is as for `find_path`.
---@param bounds shiver.Rect|table<string, any>
---@param goals shiver.Pos[]
---@param steps shiver.Steps
---@param cost fun(a: shiver.Pos): integer|nil
---@return shiver.DistanceMap
function shiver.DistanceMap.toward(bounds, goals, steps, cost) end

---Turns a map of distances to a threat into a map for fleeing from it. A distant cell attracts a little more than it costs to reach. So an actor that steps to ever lower values slips past the threat rather than running into a corner.
---@param steps shiver.Steps
---@param cost fun(a: shiver.Pos): integer|nil
---@return shiver.DistanceMap
function DistanceMap:fleeing(steps, cost) end

---The value at `pos`, unless it is outside the map or cut off from every goal.
---@param pos shiver.Pos
---@return integer|nil
function DistanceMap:at(pos) end

---All values, with `UNREACHABLE` where `at` gives `nil`.
---@return shiver.Grid
function DistanceMap:grid() end

---A change that a hook asked for. `Context`'s methods make them, and `Behaviour::before_effect` can alter or stop one. An effect on an actor or item that is gone by the time it is applied does nothing.
---@class shiver.Effect
---@field type "damage"|"heal"|"change_stat"|"set_stat"|"add_status"|"remove_status"|"push"|"teleport"|"spawn"|"remove"|"transform"|"set_faction"|"set_brain"|"set_asleep"|"set_hidden"|"give"|"take"|"set_tile"|"set_field"|"reveal"|"threaten"|"noise"|"signal"|"travel"|"say"|"show"|"end_run"|"store"|"set_flag"|"start_encounter"|"attack"|"kill"|"override"|"set_equipped"|"set_count"|"split"|"add_to_profile"|"aim"
---@field target shiver.ActorId
---@field amount integer
---@field kind any
---@field by any
---@field source shiver.DamageSource
---@field stat string
---@field value any
---@field status string
---@field turns any
---@field dir shiver.Dir
---@field distance integer
---@field to any
---@field id any
---@field spawn shiver.Spawn
---@field faction string
---@field brain string
---@field asleep boolean
---@field hidden boolean
---@field item shiver.ItemId
---@field pos shiver.Pos
---@field cell shiver.Cell
---@field field string
---@field cells any
---@field centre shiver.Pos
---@field radius integer
---@field range integer
---@field label string
---@field signal shiver.Signal
---@field after integer|nil
---@field level string
---@field message shiver.Message
---@field flash shiver.Flash
---@field won boolean
---@field text string
---@field scope "mod"|"level"|"profile"|shiver.Pos|shiver.ActorId|shiver.GroupId|shiver.ItemId
---@field name string
---@field flag string
---@field encounter string
---@field attacker shiver.ActorId
---@field subject shiver.Subject
---@field overrides shiver.Overrides
---@field on boolean
---@field count integer
---@field from shiver.ItemId
---@field entry string

---An action whose time is to be spent.
---@class shiver.Effort
---Who acts.
---@field actor shiver.ActorId
---What it does. An action that was refused counts as `Action::Wait`.
---@field action shiver.Action
---How long the data makes it, in percent of an ordinary action. This has the terrain's `cost` and the game's `time` in it, and not the actor's `speed`.
---@field percent integer

---@class shiver.Effort.Table
---The ticks that an ordinary action takes at a speed of 100. Most speeds divide it evenly.
---@field ORDINARY_TICKS integer
shiver.Effort = {}

---Something that has happened. The world may have moved on since, so check before relying on it.
---@class shiver.Event
---@field type "moved"|"attacked"|"damaged"|"died"|"spawned"|"arrived"|"item_moved"|"equipped"|"landed"|"status"|"stat_changed"|"tile_changed"|"signal"|"used"|"chose"|"ended"|"stranded"
---@field actor any
---@field from any
---@field to any
---@field attacker shiver.ActorId
---@field target shiver.ActorId
---@field strike shiver.Strike
---@field amount integer
---@field kind string|nil
---@field by any
---@field source shiver.DamageSource
---@field level string
---@field first_visit boolean
---@field item any
---@field on boolean
---@field hit shiver.ActorId|nil
---@field cells shiver.Pos[]
---@field status string
---@field gained boolean
---@field stat string
---@field pos shiver.Pos
---@field signal shiver.Signal
---@field usage shiver.Usage
---@field encounter string
---@field option string
---@field won boolean
local Event = {}

---The topic under which it is heard.
---@return shiver.Topic
function Event:topic() end

---A field's intensities on the current level. Reading gives them as they were when the hook began, whatever has been set since, so that every cell moves one step at once.
---@class shiver.Field
local Field = {}

---Each cell it covers, with its intensity, in reading order.
---@return [shiver.Pos, integer][]
function Field:cells() end

---The field's intensity at `pos`, which is 0 where the field is absent.
---@param pos shiver.Pos
---@return integer
function Field:at(pos) end

---Sets the intensity that `pos` will have after this hook, where 0 clears it. If one cell is set several times, the highest intensity wins.
---@param pos shiver.Pos
---@param intensity integer
function Field:set(pos, intensity) end

---Which actors, items or tiles to find. Every condition given must hold. Results come nearest first if `near` is given, and ties go by id, or for tiles in reading order.
---@class shiver.Find
local Find = {}

---@class shiver.Find.Table
shiver.Find = {}

---Matches everything.
---@return shiver.Find
function shiver.Find.all() end

---Matches those whose definition is `kind`.
---@param kind string
---@return shiver.Find
function shiver.Find.kind(kind) end

---Matches those whose definition has `tag`.
---@param tag string
---@return shiver.Find
function shiver.Find.tag(tag) end

---Narrows a search for actors to those of `faction`.
---@param faction string
---@return shiver.Find
function Find:in_faction(faction) end

---Narrows the search to what is at most `range` from `centre` in a straight line: `dx² + dy² ≤ range²`.
---@param centre shiver.Pos
---@param range integer
---@return shiver.Find
function Find:near(centre, range) end

---Cells that light up for a moment.
---@class shiver.Flash
---Which cells, in order.
---@field cells shiver.Pos[]
---What is drawn on them.
---@field glyph string
---In what colour: a name or `#rrggbb`.
---@field color string
---Whether it goes from cell to cell, as a missile does. Otherwise it spreads from the first.
---@field travels boolean

---A value for each cell of a rectangle. Indexing by a `Pos` outside it panics; `get` does not.
---@class shiver.Grid
local Grid = {}

---@class shiver.Grid.Table
shiver.Grid = {}

---A grid with `value` in every cell.
---@param bounds shiver.Rect|table<string, any>
---@param value any
---@return shiver.Grid
function shiver.Grid.filled(bounds, value) end

---Makes a grid by calling `value` for each cell, in reading order.
---@param bounds shiver.Rect|table<string, any>
---@param value fun(a: shiver.Pos): any
---@return shiver.Grid
function shiver.Grid.from_fn(bounds, value) end

---Makes a grid from `values` in reading order. Returns `nil` unless there is exactly one value for each cell.
---@param bounds shiver.Rect|table<string, any>
---@param values any[]
---@return shiver.Grid|nil
function shiver.Grid.from_values(bounds, values) end

---The rectangle it covers.
---@return shiver.Rect
function Grid:bounds() end

---The value at `pos`, or `nil` if `pos` is outside the grid.
---@param pos shiver.Pos
---@return any|nil
function Grid:get(pos) end

---All values in reading order.
---@return any[]
function Grid:values() end

---Each cell and its value, in reading order.
---@return [shiver.Pos, any][]
function Grid:iter() end

---Sets the value at `pos`, if that is inside it.
---@param pos shiver.Pos
---@param value any
function Grid:set(pos, value) end

---@class shiver.GroupId

---Whether this is `name`, where a bare name is the running mod's own or a built-in one.
---@param self string
---@param name string
---@return boolean
function string.is(self, name) end

---The mod's name, which comes before the colon. It is empty if there is no colon.
---@param self string
---@return string
function string.owner(self) end

---The name after the colon, or the whole id if there is no colon.
---@param self string
---@return string
function string.name(self) end

---This id in full: a bare name gets the mod `owner` in front, and any other id stays as it is.
---@param self string
---@param owner string
---@return string
function string.within(self, owner) end

---The answer to a `Question`, which is of the variant with the same name.
---@class shiver.Input
---@field type "item"|"cell"|"direction"|"number"|"text"
---@field item shiver.ItemId
---@field pos shiver.Pos
---@field dir shiver.Dir
---@field number integer
---@field text string

---@class shiver.Input.Table
shiver.Input = {}

---An item.
---@param item shiver.ItemId|shiver.Item
---@return shiver.Input
function shiver.Input.item(item) end

---A cell.
---@param pos shiver.Pos
---@return shiver.Input
function shiver.Input.cell(pos) end

---A direction.
---@param dir shiver.Dir
---@return shiver.Input
function shiver.Input.direction(dir) end

---A number.
---@param number integer
---@return shiver.Input
function shiver.Input.number(number) end

---A line of text.
---@param text string
---@return shiver.Input
function shiver.Input.text(text) end

---A thing that can be carried. A corpse is an item too.
---@class shiver.Item
---Its id, which stays the same for the whole run.
---@field id shiver.ItemId
---Its `[item]` definition. For a bot, this is empty while the player has not learnt it.
---@field kind string
---The cell that it lies on, or the cell where its holder stands.
---@field pos shiver.Pos
---The actor that carries it, or `nil` if it is on the floor.
---@field holder shiver.ActorId|nil
---Whether its holder wears or wields it.
---@field equipped boolean
---If it is a corpse, the kind of monster it was.
---@field corpse_of string|nil
---Its definition's tags, and its own.
---@field tags string[]
local Item = {}

---How many it stands for. This is 1 unless its definition has `stacks`.
---@return integer
function Item:count() end

---Whether it has `tag`.
---@param tag string
---@return boolean
function Item:has_tag(tag) end

---@class shiver.ItemId

---A level that is being made. At first every cell holds the `fill` tile of the level's definition.
---@class shiver.Level
local Level = {}

---Which level it is, and how deep.
---@return shiver.LevelInfo
function Level:info() end

---The rectangle that the level covers.
---@return shiver.Rect
function Level:bounds() end

---Whether a level lies above this one, for stairs up to lead to.
---@return boolean
function Level:has_way_up() end

---Whether a level lies below this one, so that it must have stairs down. Stairs down on the last level win the game.
---@return boolean
function Level:has_way_down() end

---This level's dice.
---@return shiver.Dice
function Level:dice() end

---The terrain at `pos`, unless that is off the map.
---@param pos shiver.Pos
---@return shiver.Cell|nil
function Level:at(pos) end

---Whether the tile at `pos` is of the kind `tile`.
---@param pos shiver.Pos
---@param tile string
---@return boolean
function Level:is(pos, tile) end

---Sets the terrain at `pos`. Cells off the map are ignored.
---@param pos shiver.Pos
---@param cell shiver.Cell|string|table<string, any>
function Level:set(pos, cell) end

---Sets the terrain all over `area`.
---@param area shiver.Rect|table<string, any>
---@param cell shiver.Cell|string|table<string, any>
function Level:fill(area, cell) end

---Sets the terrain of many cells, for much less fuel than one by one.
---@param cells shiver.Pos[]
---@param cell shiver.Cell|string|table<string, any>
function Level:paint(cells, cell) end

---Where the player will arrive when not by stairs, if that has been set.
---@return shiver.Pos|nil
function Level:start() end

---Sets where the player arrives when not by stairs. Without it, that is the stairs up.
---@param pos shiver.Pos
function Level:set_start(pos) end

---Places a monster.
---@param spawn shiver.Spawn|table<string, any>
function Level:spawn(spawn) end

---Makes a new group for monsters that are placed together. Pass it to `Spawn::group`.
---@return shiver.GroupId
function Level:new_group() end

---Places an item.
---@param pos shiver.Pos
---@param kind string
function Level:place_item(pos, kind) end

---Looks up a table of any mod's data, as `Context::definition` does.
---@param category shiver.Category
---@param id string
---@return shiver.Definition|nil
function Level:definition(category, id) end

---Lists the ids of a category's definitions, as `Context::definitions` does.
---@param category shiver.Category
---@param tag? string
---@return string[]
function Level:definitions(category, tag) end

---Reads the value of a `[setting]`, as `Context::setting` does.
---@param setting string
---@return any
function Level:setting(setting) end

---The level a hook runs on.
---@class shiver.LevelInfo
---Its `[level]` definition; `scenario` for a scenario's map. A lower floor of an endless level has `@` and its depth after that.
---@field id string
---How deep it is.
---@field depth integer
---The rectangle that the level covers.
---@field bounds shiver.Rect
---Whether a scenario drew it. A scenario holds only what it lists, so a behaviour that adds monsters unprovoked should leave it alone.
---@field is_scenario boolean
---Whether only what is lit can be seen on it.
---@field is_dark boolean
local LevelInfo = {}

---The `[level]` definition that it was made from, which is its id without any `@DEPTH`.
---@return string
function LevelInfo:definition() end

---A line for the log: a template and named arguments. A string converts to it. `{who}` becomes "you", "the wolf" or, for what the player cannot see, "something". `{who:bite|bites}` picks the first form for the player or a plural name, and otherwise the second. `{n:coin|coins}` picks the first for the number 1. `{me}` is the hook's own actor. The first letter is made a capital.
---@class shiver.Message
---The words, with `{name}` where an argument goes.
---@field template string
---The name and the value of each argument.
---@field arguments table<string, shiver.Actor|shiver.ActorId|shiver.Item|shiver.ItemId|number|string>
---If set, the line is logged only when the player can see this cell.
---@field seen_at shiver.Pos|nil
local Message = {}

---@class shiver.Message.Table
shiver.Message = {}

---A message with no arguments yet.
---@param template string
---@return shiver.Message
function shiver.Message.new(template) end

---Gives `{name}` a value: an actor, an item, a number or a string.
---@param name string
---@param value shiver.Actor|shiver.ActorId|shiver.Item|shiver.ItemId|number|string
---@return shiver.Message
function Message:with(name, value) end

---Logs it only if the player can see `pos`.
---@param pos shiver.Pos
---@return shiver.Message
function Message:if_seen(pos) end

---A sound that an actor heard. Walls do not stop it.
---@class shiver.Noise
---Where it was made.
---@field pos shiver.Pos
---What kind of sound it was, such as `howl`. The sound that the game itself makes is `fight`.
---@field label string
---Who made it, if anyone.
---@field by shiver.ActorId|nil

---A chance for one actor to notice something. A sleeper that notices wakes, and an actor that is noticed is no longer hidden. There is one whenever a sleeper hears a noise. There is also one at the end of each turn for the player and each enemy, in either direction, if the target is within the observer's `sight`, and either the observer sleeps or the target is hidden.
---@class shiver.Notice
---Who may notice.
---@field observer shiver.ActorId
---Who may be noticed. For a noise, this is whoever made it.
---@field target shiver.ActorId|nil
---The noise, if it is one.
---@field noise shiver.Noise|nil
---Whether the observer can see the target's cell. This is false for a noise.
---@field is_in_sight boolean
---Whether the target is hidden. This is false for a noise.
---@field is_target_hidden boolean

---One piece of state from an earlier version of the mod.
---@class shiver.OldState
local OldState = {}

---The `state_version` that this state has now. The migration takes it to the next one.
---@return integer
function OldState:version() end

---What this state belongs to, such as an actor or the whole run.
---@return "mod"|"level"|"profile"|shiver.Pos|shiver.ActorId|shiver.GroupId|shiver.ItemId
function OldState:scope() end

---The name it was stored under. For a part's memory that is the part's name, such as `wolf`.
---@return string
function OldState:name() end

---Reads the state as an `Old`, and replaces it with what `change` returns. This fails if the state does not fit `Old`.
---@param change fun(a: any): any
---@return boolean
---@return string|nil
function OldState:convert(change) end

---Drops the state, so that it reads as its default from now on.
function OldState:forget() end

---Questions about actors and items anywhere on the level, from `Context::omniscient`. A behaviour can use them freely. A brain that uses them knows more than its monster sees, and players notice that.
---@class shiver.Omniscient
local Omniscient = {}

---The player.
---@return shiver.Actor
function Omniscient:player() end

---An actor, unless it is dead, dormant or on another level.
---@param id shiver.ActorId|shiver.Actor
---@return shiver.Actor|nil
function Omniscient:actor(id) end

---Whoever stands at `pos`.
---@param pos shiver.Pos
---@return shiver.Actor|nil
function Omniscient:actor_at(pos) end

---The actors that match `find`. They may include the player and the hook's own actor.
---@param find shiver.Find
---@return shiver.Actor[]
function Omniscient:actors(find) end

---An item, unless it is gone or on another level.
---@param id shiver.ItemId|shiver.Item
---@return shiver.Item|nil
function Omniscient:item(id) end

---The items on the floor that match `find`.
---@param find shiver.Find
---@return shiver.Item[]
function Omniscient:items(find) end

---What `holder` carries, oldest first.
---@param holder shiver.ActorId|shiver.Actor
---@return shiver.Item[]
function Omniscient:inventory(holder) end

---What is laid over a definition. Whatever is left out follows the definition.
---@class shiver.Overrides
---What the player calls it.
---@field name string|nil
---Its glyph, which must be one column wide.
---@field glyph string|nil
---Its colour: a name or `#rrggbb`.
---@field color string|nil
---What the look screen and the menus say of it.
---@field description string|nil
---What is added to an actor's stats, or to those of an item's holder, besides what the definition gives.
---@field modifiers table<string, integer>
---The tags that it has besides its definition's.
---@field tags string[]
---How far it shines, in place of its definition's `shine`. 0 puts it out.
---@field shine integer|nil
---Whether the player has yet to learn of these modifiers and tags. They still count, but no screen shows them and no bot is told. With a glyph, this hides the thing's kind too.
---@field is_secret boolean
local Overrides = {}

---@class shiver.Overrides.Table
shiver.Overrides = {}

---Overrides that change nothing.
---@return shiver.Overrides
function shiver.Overrides.new() end

---Whether they change nothing.
---@return boolean
function Overrides:is_empty() end

---Sets what is added to `stat`, in place of any amount that these overrides had for it.
---@param stat string
---@param amount integer
---@return shiver.Overrides
function Overrides:modifier(stat, amount) end

---Adds a tag.
---@param tag string
---@return shiver.Overrides
function Overrides:tag(tag) end

---Says whether the modifiers and tags are kept from the player.
---@param is_secret boolean
---@return shiver.Overrides
function Overrides:secret(is_secret) end

---What these overrides add to `stat`.
---@param stat string
---@return integer
function Overrides:modifier_of(stat) end

---A way from one cell to another.
---@class shiver.Path
---The cells to step on, without the start and with the goal.
---@field cells shiver.Pos[]
---The sum of the steps' costs.
---@field cost integer

---The position of a cell. `x` counts from the left and `y` from the top, both from 0. Positions sort in reading order: by row, and then by column.
---@class shiver.Pos
---@field x integer
---@field y integer
---@operator add(shiver.Pos|string): shiver.Pos
---@operator sub(shiver.Pos): shiver.Pos
---@operator mul(integer): shiver.Pos
local Pos = {}

---@class shiver.Pos.Table
shiver.Pos = {}

---The cell in column `x` of row `y`.
---@param x integer
---@param y integer
---@return shiver.Pos
function shiver.Pos.new(x, y) end

---The cell `dx` to the right and `dy` down.
---@param dx integer
---@param dy integer
---@return shiver.Pos
function Pos:offset(dx, dy) end

---How many steps away `other` is on open ground, where a diagonal step counts as one.
---@param other shiver.Pos
---@return integer
function Pos:distance(other) end

---The square of the straight-line distance to `other`, `dx² + dy²`. Sight and ranges are measured by it.
---@param other shiver.Pos
---@return integer
function Pos:distance_squared(other) end

---Whether `other` is at most `range` away in a straight line: `dx² + dy² ≤ range²`.
---@param other shiver.Pos
---@param range integer
---@return boolean
function Pos:within(other, range) end

---The eight cells around this one, in the order of `Dir::ALL`.
---@return shiver.Pos[]
function Pos:neighbours() end

---The direction towards `other`, or `nil` if that is this cell. It is diagonal unless the two cells share a row or a column.
---@param other shiver.Pos
---@return shiver.Dir|nil
function Pos:direction_to(other) end

---What the player must say in order to choose an option. The host accepts only an answer that fits, so a hook need not check one.
---@class shiver.Question
---@field type "item"|"cell"|"direction"|"number"|"text"
---@field among shiver.ItemId[]
---@field range integer
---@field least integer
---@field most integer
---@field max_length integer

---@class shiver.Question.Table
shiver.Question = {}

---One of these items, which the player carries or has noticed on the floor.
---@param among (shiver.ItemId|shiver.Item)[]
---@return shiver.Question
function shiver.Question.item(among) end

---A cell that the player sees, at most this far away.
---@param range integer
---@return shiver.Question
function shiver.Question.cell(range) end

---A direction in which the game allows a step.
---@return shiver.Question
function shiver.Question.direction() end

---A whole number from the first to the second, both included.
---@param least integer
---@param most integer
---@return shiver.Question
function shiver.Question.number(least, most) end

---One line of at most this many characters, and never more than 200. It may be empty.
---@param max_length integer
---@return shiver.Question
function shiver.Question.text(max_length) end

---A rectangle of cells.
---@class shiver.Rect
---The leftmost column.
---@field x integer
---The top row.
---@field y integer
---The number of columns.
---@field width integer
---The number of rows.
---@field height integer
local Rect = {}

---@class shiver.Rect.Table
shiver.Rect = {}

---The rectangle whose top left cell is (`x`, `y`).
---@param x integer
---@param y integer
---@param width integer
---@param height integer
---@return shiver.Rect
function shiver.Rect.new(x, y, width, height) end

---The square of cells at most `radius` steps from `centre`.
---@param centre shiver.Pos
---@param radius integer
---@return shiver.Rect
function shiver.Rect.around(centre, radius) end

---This rectangle with `margin` more cells on every side, or fewer if it is negative.
---@param margin integer
---@return shiver.Rect
function Rect:grown(margin) end

---The middle cell.
---@return shiver.Pos
function Rect:centre() end

---How many cells it holds.
---@return integer
function Rect:area() end

---Whether `pos` is one of its cells.
---@param pos shiver.Pos
---@return boolean
function Rect:contains(pos) end

---The cells that are in both rectangles.
---@param other shiver.Rect|table<string, any>
---@return shiver.Rect
function Rect:intersection(other) end

---Whether the rectangles share a cell.
---@param other shiver.Rect|table<string, any>
---@return boolean
function Rect:overlaps(other) end

---Its cells in reading order: row by row from the top, and each row from left to right.
---@return shiver.Pos[]
function Rect:cells() end

---Why an action did not happen.
---@class shiver.Refusal
---@field type "blocked"|"occupied"|"no_such_actor"|"no_such_item"|"out_of_reach"|"needs_target"|"unable"|"cooling_down"|"cannot_pay"|"full"|"forbidden"|"no_stairs"|"in_encounter"|"no_such_option"
---@field by shiver.ActorId
---@field turns integer
---@field stat string
---@field reason string

---@class shiver.Refusal.Table
shiver.Refusal = {}

---Terrain is in the way, or the step cuts a corner or is a diagonal in a 4-way game.
---@return shiver.Refusal
function shiver.Refusal.blocked() end

---Someone who is not an enemy stands there.
---@param by shiver.ActorId|shiver.Actor
---@return shiver.Refusal
function shiver.Refusal.occupied(by) end

---The actor is dead, dormant or on another level.
---@return shiver.Refusal
function shiver.Refusal.no_such_actor() end

---The item is not where the action needs it.
---@return shiver.Refusal
function shiver.Refusal.no_such_item() end

---The target is too far, or out of sight.
---@return shiver.Refusal
function shiver.Refusal.out_of_reach() end

---The action needs a target of another kind.
---@return shiver.Refusal
function shiver.Refusal.needs_target() end

---The actor lacks the ability, or the thing cannot be used in that way.
---@return shiver.Refusal
function shiver.Refusal.unable() end

---The ability is ready in this many turns.
---@param turns integer
---@return shiver.Refusal
function shiver.Refusal.cooling_down(turns) end

---The actor has too little of this stat to pay the action's cost.
---@param stat string
---@return shiver.Refusal
function shiver.Refusal.cannot_pay(stat) end

---The actor can carry no more.
---@return shiver.Refusal
function shiver.Refusal.full() end

---A behaviour forbade it, for this reason.
---@param reason string
---@return shiver.Refusal
function shiver.Refusal.forbidden(reason) end

---No stairs lead that way from here.
---@return shiver.Refusal
function shiver.Refusal.no_stairs() end

---An encounter is waiting for the player's choice.
---@return shiver.Refusal
function shiver.Refusal.in_encounter() end

---No encounter offers that option.
---@return shiver.Refusal
function shiver.Refusal.no_such_option() end

---Every value that some dice can give, with its chance. Nothing is rolled until `Self::draw`. The chances are exact until they need more than 60 bits, and are then rounded.
---@class shiver.Roll
---@operator add(shiver.Roll|integer): shiver.Roll
---@operator sub(shiver.Roll|integer): shiver.Roll
local Roll = {}

---@class shiver.Roll.Table
shiver.Roll = {}

---Always `value`.
---@param value integer
---@return shiver.Roll
function shiver.Roll.fixed(value) end

---The sum of `count` dice, each numbered from 1 to `sides`. With no dice or no sides, it is 0.
---@param count integer
---@param sides integer
---@return shiver.Roll
function shiver.Roll.dice(count, sides) end

---Each value with a chance in proportion to its weight. With no weight above 0, it is 0.
---@param outcomes [integer, integer][]
---@return shiver.Roll
function shiver.Roll.weighted(outcomes) end

---Each value and its weight, lowest first.
---@return [integer, integer][]
function Roll:outcomes() end

---The sum of the weights.
---@return integer
function Roll:total() end

---The lowest value.
---@return integer
function Roll:least() end

---The highest value.
---@return integer
function Roll:most() end

---The chance that the value `is_wanted`, to the nearest percent.
---@param is_wanted fun(a: integer): boolean
---@return integer
function Roll:chance(is_wanted) end

---Raises each value that is below `least` to it.
---@param least integer
---@return shiver.Roll
function Roll:at_least(least) end

---Replaces each value with what `change` makes of it.
---@param change fun(a: integer): integer
---@return shiver.Roll
function Roll:map(change) end

---Rolls both, and makes one value of the two. `combine(&other, i32::max)` keeps the better.
---@param other shiver.Roll
---@param join fun(a: integer, b: integer): integer
---@return shiver.Roll
function Roll:combine(other, join) end

---Rolls this, and then whatever `next` makes of its value.
---@param next fun(a: integer): shiver.Roll
---@return shiver.Roll
function Roll:and_then(next) end

---Rolls it with `dice`.
---@param dice shiver.Dice
---@return integer
function Roll:draw(dice) end

---A path to look for, with a mod's own idea of what cells cost. One ordinary step costs 100.
---@class shiver.Route
local Route = {}

---@class shiver.Route.Table
shiver.Route = {}

---Asks for the cheapest way over the terrain. Actors do not block it, unless you make them costly with `avoid_actors`.
---@param from shiver.Pos
---@param to shiver.Pos
---@return shiver.Route
function shiver.Route.new(from, to) end

---Adds `extra` to the cost of entering `pos`. If one cell is named several times, only the largest `extra` counts, so add up the costs of overlapping dangers first.
---@param pos shiver.Pos
---@param extra integer
---@return shiver.Route
function Route:avoid(pos, extra) end

---Adds `extra` to the cost of entering any tile with `tag`.
---@param tag string
---@param extra integer
---@return shiver.Route
function Route:avoid_tag(tag, extra) end

---Adds `extra` to the cost of entering a cell where someone stands.
---@param extra integer
---@return shiver.Route
function Route:avoid_actors(extra) end

---A message from one hook to the behaviours that listen. A name converts to it.
---@class shiver.Signal
---What it means, as `mod:name`.
---@field name string
---A number that goes with it.
---@field value integer
---An actor it concerns, whose own behaviours hear it too.
---@field actor shiver.ActorId|nil
---A cell it concerns, whose tile's behaviours hear it too.
---@field pos shiver.Pos|nil
---An item it concerns, whose own behaviours hear it too.
---@field item shiver.ItemId|nil
local Signal = {}

---@class shiver.Signal.Table
shiver.Signal = {}

---A signal with nothing but a name.
---@param name string
---@return shiver.Signal
function shiver.Signal.new(name) end

---Makes it concern a cell.
---@param pos shiver.Pos
---@return shiver.Signal
function Signal:at(pos) end

---A monster to be made. It appears on the free cell nearest to `pos`.
---@class shiver.Spawn
---Its `[monster]` definition.
---@field kind string
---Where it should stand.
---@field pos shiver.Pos
---Whether it starts asleep. With `nil`, its definition decides.
---@field asleep boolean|nil
---Whether it starts hidden. With `nil`, its definition decides.
---@field hidden boolean|nil
---Its faction. With `nil`, its definition decides.
---@field faction string|nil
---Its brain. With `nil`, its definition decides.
---@field brain string|nil
---The group it joins.
---@field group shiver.GroupId|nil
---Its hit points. With `nil`, its definition decides.
---@field hp integer|nil
---What it carries besides its definition's items.
---@field items string[]
local Spawn = {}

---@class shiver.Spawn.Table
shiver.Spawn = {}

---Describes a monster of `kind` near `pos`, which is otherwise just as its definition says.
---@param kind string
---@param pos shiver.Pos
---@return shiver.Spawn
function shiver.Spawn.new(kind, pos) end

---Adds an item to what it carries.
---@param item string
---@return shiver.Spawn
function Spawn:carrying(item) end

---Whether two factions are allies, neutral or enemies.
---@alias shiver.Stance "ally"|"neutral"|"enemy"

---What an `Encounter` shows next: a text with options, or its end.
---@class shiver.Step
local Step = {}

---@class shiver.Step.Table
shiver.Step = {}

---Makes a step that shows `text`. A step that is given no options ends the encounter.
---@param text string
---@return shiver.Step
function shiver.Step.new(text) end

---Makes a step that ends the encounter. `result` says what came of the last choice.
---@param result string
---@return shiver.Step
function shiver.Step.end_(result) end

---Makes a step that goes back to `Encounter::on_start` once this hook's effects have landed, so that a shop can show what is left in the purse. `result` says what came of the last choice.
---@param result string
---@return shiver.Step
function shiver.Step.again(result) end

---Says what came of the last choice, above this step's text.
---@param result string
---@return shiver.Step
function Step:after(result) end

---Adds an option. A player who only waits takes the last, so make that the one that walks away.
---@param choice any
---@param text string
---@return shiver.Step
function Step:option(choice, text) end

---Adds an option that can be chosen only if `is_available` is true. If it is false, the option is shown disabled, with `otherwise` as the reason.
---@param is_available boolean
---@param choice any
---@param text string
---@param otherwise string
---@return shiver.Step
function Step:option_if(is_available, choice, text, otherwise) end

---Adds an option that the player chooses by answering `question`. Both then go to `Encounter::on_answer`. It is shown disabled if the question has no possible answer.
---@param choice any
---@param text string
---@param question shiver.Question
---@return shiver.Step
function Step:ask(choice, text, question) end

---Gives the last option a longer text, which is shown while it is selected.
---@param details string
---@return shiver.Step
function Step:details(details) end

---Shows `price`, such as "12 gold", beside the last option. The hook must take it itself.
---@param price string
---@return shiver.Step
function Step:price(price) end

---Says that the last option offers an item of the `[item]` definition `kind`. While it is selected, the player reads what that does, and how it compares with what is worn.
---@param kind string
---@return shiver.Step
function Step:item(kind) end

---Makes the choice that led to this step take a turn, as waiting does.
---@return shiver.Step
function Step:takes_turn() end

---Lets the effects that this hook requested kill the player.
---@return shiver.Step
function Step:lethal() end

---The directions in which an actor may step, and what each step costs on ordinary ground.
---@class shiver.Steps
---The cost of a step north, east, south or west.
---@field straight integer
---The cost of a diagonal step, between one and two straight ones; `nil` forbids them.
---@field diagonal integer|nil
local Steps = {}

---@class shiver.Steps.Table
---Eight directions, each costing 100.
---@field EIGHT_WAY shiver.Steps
---Four directions, each costing 100.
---@field FOUR_WAY shiver.Steps
shiver.Steps = {}

---The directions in which a step is allowed.
---@return shiver.Dir[]
function Steps:directions() end

---How an attack's roll fell.
---@alias shiver.Strike "miss"|"block"|"hit"|"critical"

---Whether it hit, critically or not.
---@param self string
---@return boolean
function string.landed(self) end

---What `Overrides` are laid over. An actor, an item and the id of either convert to it.
---@class shiver.Subject
---@field type "actor"|"item"|"kind"
---@field actor shiver.ActorId
---@field item shiver.ItemId
---@field category shiver.Category
---@field kind string

---@class shiver.Subject.Table
shiver.Subject = {}

---Every item of the `[item]` definition `kind`.
---@param kind string
---@return shiver.Subject
function shiver.Subject.item_kind(kind) end

---Every actor of the `[monster]` definition `kind`.
---@param kind string
---@return shiver.Subject
function shiver.Subject.monster_kind(kind) end

---One actor.
---@param actor shiver.ActorId|shiver.Actor
---@return shiver.Subject
function shiver.Subject.actor(actor) end

---One item, or one stack of them.
---@param item shiver.ItemId|shiver.Item
---@return shiver.Subject
function shiver.Subject.item(item) end

---Every item, or every monster, of one kind.
---@param category shiver.Category
---@param kind string
---@return shiver.Subject
function shiver.Subject.kind(category, kind) end

---What one cell of the map is like.
---@class shiver.Tile
---Its `[tile]` definition.
---@field kind string
---What it costs the hook's own actor to enter, where 100 is one step; `nil` if it cannot.
---@field cost integer|nil
---Whether it, or a field on it, blocks sight.
---@field opaque boolean
---Whether it stops what is thrown or shot.
---@field solid boolean
---Whether it can be dug through.
---@field diggable boolean
---Which way its stairs lead, if it has any.
---@field stairs shiver.Way|nil
---Whether an attack on it has been announced.
---@field threatened boolean
---Its definition's tags.
---@field tags string[]
---Each field on it, with its intensity.
---@field fields table<string, integer>
---Whether it, or a field on it, is a `hazard`.
---@field hazard boolean
local Tile = {}

---Whether its definition has `tag`.
---@param tag string
---@return boolean
function Tile:has_tag(tag) end

---The intensity of `field` here, 0 if it is absent.
---@param field string
---@return integer
function Tile:field(field) end

---Something that a `Behaviour` can listen for, or a rule that a `Rules` part replaces.
---@alias shiver.Topic "turn_end"|"action"|"effect"|"use"|"field"|"moved"|"attacked"|"damaged"|"died"|"spawned"|"arrived"|"item_moved"|"equipped"|"landed"|"status"|"stat_changed"|"tile_changed"|"signal"|"used"|"chose"|"dealing"|"player_died"|"ended"|"death"|"look"|"attack_table"|"action_time"|"notice_chance"|"kill"|"stranded"

---What a monster perceives on its turn. It dereferences to `Context`, so it has all of those methods too.
---@class shiver.Turn: shiver.Context
local Turn = {}

---The monster itself.
---@return shiver.Actor
function Turn:me() end

---Where it stands.
---@return shiver.Pos
function Turn:pos() end

---The actors it sees, nearest first and then by id: at most 32 enemies and 32 others.
---@return shiver.Actor[]
function Turn:actors() end

---The enemies it sees, nearest first.
---@return shiver.Actor[]
function Turn:enemies() end

---The allies it sees, nearest first.
---@return shiver.Actor[]
function Turn:allies() end

---The nearest enemy it sees.
---@return shiver.Actor|nil
function Turn:nearest_enemy() end

---Looks for `actor` among the actors it sees.
---@param actor shiver.ActorId|shiver.Actor
---@return shiver.Actor|nil
function Turn:seen(actor) end

---The items and corpses it sees on the floor, nearest first: at most 32.
---@return shiver.Item[]
function Turn:items() end

---The corpses it sees, nearest first.
---@return shiver.Item[]
function Turn:corpses() end

---What it carries, oldest first.
---@return shiver.Item[]
function Turn:inventory() end

---The last eight sounds it has heard since it last acted, oldest first.
---@return shiver.Noise[]
function Turn:noises() end

---Its last action as the rules interpreted it, so a step into an enemy reads as an attack. This is `nil` before its first action.
---@return shiver.Action|nil
function Turn:last_action() end

---Why its last action did not happen, if it did not.
---@return shiver.Refusal|nil
function Turn:refusal() end

---The directions in which it can step to an empty cell.
---@return shiver.Dir[]
function Turn:free_directions() end

---Whether a blow would reach `target` from here.
---@param target shiver.Actor|table<string, any>
---@return boolean
function Turn:can_reach(target) end

---Attacks `target` if it is in reach, and otherwise steps towards it or waits.
---@param target shiver.Actor|table<string, any>
---@return shiver.Action
function Turn:attack_or_approach(target) end

---A step along the shortest path to `pos`, or a wait while others block it. `nil` if it is there already or there is no way.
---@param pos shiver.Pos
---@return shiver.Action|nil
function Turn:step_toward(pos) end

---A step that flees from `pos`. This is `nil` if the monster is cornered, or no step would make it safer.
---@param pos shiver.Pos
---@return shiver.Action|nil
function Turn:step_away(pos) end

---For a `Bot`, what the explore key would do: a step towards something unseen or worth gathering, or picking that up. `nil` when nothing is left, and for a monster.
---@return shiver.Action|nil
function Turn:explore() end

---A step in a random free direction, or a wait if there is none.
---@return shiver.Action
function Turn:wander() end

---Whether it could take `action` now. Behaviours that might forbid it are consulted, with no lasting effect.
---@param action shiver.Action
---@return boolean
---@return shiver.Refusal|nil
function Turn:could(action) end

---Lets another brain, of any mod, think for this monster, and returns its action to take or amend. That brain has a memory of its own, and its effects land before this one's. Asking again in the same turn gives the same answer. If the other brain faults, it is `Wait`.
---@param brain string
---@return shiver.Action
function Turn:ask(brain) end

---In a `[wrapper]`, asks the brain that it wraps. Elsewhere it is `Wait`.
---@return shiver.Action
function Turn:ask_wrapped() end

---Says in a few words what it is doing, for the sidebar and the recording.
---@param thought string
function Turn:think(thought) end

---Adds a cell to its thought, such as where it is going. The look screen shows it.
---@param pos shiver.Pos
function Turn:mark(pos) end

---One use of an item or an ability.
---@class shiver.Usage
---Who uses it.
---@field user shiver.ActorId
---The item, if it is one.
---@field item shiver.ItemId|nil
---The ability, if there is one.
---@field ability string|nil
---The cell aimed at; the user's own if it needs no target.
---@field target shiver.Pos
---The cells that its shape covers.
---@field cells shiver.Pos[]
---The actors on those cells, in the cells' order.
---@field actors shiver.ActorId[]

---A behaviour's decision on whether an action, an effect, a use or a death may go ahead.
---@class shiver.Verdict

---@class shiver.Verdict.Table
shiver.Verdict = {}

---Makes a `Verdict::Refuse` from any kind of string.
---@param reason string
---@return shiver.Verdict
function shiver.Verdict.refuse(reason) end

---Which way stairs lead.
---@alias shiver.Way "down"|"up"

---@class shiver.geometry.Table
shiver.geometry = {}

---Whether nothing opaque lies between two cells. For open cells this is exactly what `field_of_view` gives, at the cost of one line.
---@param from shiver.Pos
---@param to shiver.Pos
---@param opaque fun(a: shiver.Pos): boolean
---@return boolean
function shiver.geometry.in_line_of_sight(from, to, opaque) end

---The cells after `from`, up to and including `to`. Where two lines are equally straight, this prefers one that crosses no `blocked` cell.
---@param from shiver.Pos
---@param to shiver.Pos
---@param blocked fun(a: shiver.Pos): boolean
---@return shiver.Pos[]
function shiver.geometry.line(from, to, blocked) end

---Whether a step from `from` cuts no corner. A straight step never does, and a diagonal one needs both cells beside it to be `open`. The cell that the step leads to is not checked.
---@param from shiver.Pos
---@param dir shiver.Dir
---@param open fun(a: shiver.Pos): boolean
---@return boolean
function shiver.geometry.can_step(from, dir, open) end

---Finds the cheapest path inside `bounds` with the A* search. Returns `nil` if there is no path. `cost` gives what a cell costs to enter, in percent of ordinary ground, or `nil` if it cannot be entered. Costs under 100 count as 100.
---@param bounds shiver.Rect|table<string, any>
---@param from shiver.Pos
---@param to shiver.Pos
---@param steps shiver.Steps
---@param cost fun(a: shiver.Pos): integer|nil
---@return shiver.Path|nil
function shiver.geometry.find_path(bounds, from, to, steps, cost) end

---Calls `reveal` for each cell seen from `origin` with `dx² + dy² ≤ range²`, some of them twice. Opaque cells are revealed too. If one open cell sees another, that one sees it back. `opaque` should be true outside the map; `range` is taken as 8192 at most.
---@param origin shiver.Pos
---@param range integer
---@param opaque fun(a: shiver.Pos): boolean
---@param reveal fun(a: shiver.Pos)
function shiver.geometry.field_of_view(origin, range, opaque, reveal) end

---@class shiver.standard.Table
shiver.standard = {}

---A blow is one roll from 0 to the game's `dice`. From 0 upward, the rolls miss (the attacker's `miss`), are blocked (the target's `block`), hit for more and more (`attack` to `attack + spread`), and are critical (`crit`, `crit_multiplier`). `armour` is taken off. A throw or an ability always hits, for its own amount.
---@param stats shiver.Context
---@param attack shiver.Attack|table<string, any>
---@return shiver.AttackTable
function shiver.standard.attack_table(stats, attack) end

---The ticks that an action takes: its `percent` of an ordinary one, divided by the actor's `speed`.
---@param stats shiver.Context
---@param effort shiver.Effort|table<string, any>
---@return integer
function shiver.standard.action_time(stats, effort) end

---A noise always wakes a sleeper. One that could see the player wakes with a chance of its `alertness`. Nobody who is hidden is noticed.
---@param stats shiver.Context
---@param notice shiver.Notice|table<string, any>
---@return integer
function shiver.standard.notice_chance(stats, notice) end

---The player gains the `exp` of a monster that the player kills.
---@param cx shiver.Context
---@param death shiver.Death|table<string, any>
function shiver.standard.on_kill(cx, death) end
