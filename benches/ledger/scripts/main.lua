-- Keeps the figures that a summary lacks, and says them as the run ends, each as `ledger NAME VALUE`.

local PLAYER = shiver.ActorId.PLAYER
-- A heavy blow this many turns before a death is counted as its cause.
local FATAL_TURNS = 3
local SETS = { "monsters", "items", "encounters" }
local NUMBERS = { "gold_found", "gold_spent", "keeper_harm", "keeper_arena_harm" }

local Ledger = shiver.behaviour("ledger")
Ledger.TOPICS = { "arrived", "spawned", "item_moved", "damaged", "chose", "ended" }

local function add(self, name, amount)
  self[name] = (self[name] or 0) + amount
end

-- The sets are stored apart from `self`, which is read for every event.
local function note(cx, name, id)
  local set = cx:load("mod", name) or {}
  if not set[id] then
    set[id] = true
    cx:store("mod", name, set)
  end
end

-- Gold changes only with a choice or a heap of coins, so it is counted after each of those.
local function count_gold(self, cx)
  local change = cx:stat(PLAYER, "gold") - (self.gold or 0)
  add(self, "gold", change)
  add(self, change > 0 and "gold_found" or "gold_spent", math.abs(change))
end

local on = {}

function on.arrived(self, cx, event)
  local items = cx:load("mod", "items") or {}
  for _, item in ipairs(cx:omniscient():items(shiver.Find.all())) do
    if not item.corpse_of then
      items[item.kind] = true
    end
  end
  cx:store("mod", "items", items)
end

function on.spawned(self, cx, event)
  local actor = cx:omniscient():actor(event.actor)
  if actor and actor:is_enemy() and actor.kind ~= "lamp:stranger" then
    note(cx, "monsters", actor.kind)
  end
end

function on.item_moved(self, cx, event)
  if event.item.holder == PLAYER then
    note(cx, "items", event.item.kind)
    count_gold(self, cx)
  end
end

function on.damaged(self, cx, event)
  local victim = cx:omniscient():actor(event.target)
  if event.target == PLAYER then
    local is_heavy = event.amount * 3 > victim.max_hp
    if is_heavy and not cx:tile(victim.pos).threatened then
      self.last_surprise = cx:turn_number()
    end
  elseif victim and victim:has_tag("keeper") then
    add(self, "keeper_harm", event.amount)
    if event.kind == "lamp:light" then
      add(self, "keeper_arena_harm", event.amount)
    end
  end
end

function on.chose(self, cx, event)
  count_gold(self, cx)
  if not cx:definition("encounter", event.encounter):has_tag("menu") then
    note(cx, "encounters", event.encounter)
  end
end

function on.ended(self, cx, event)
  count_gold(self, cx)
  for _, name in ipairs(SETS) do
    local ids = {}
    for id in pairs(cx:load("mod", name) or {}) do
      table.insert(ids, id)
    end
    table.sort(ids)
    cx:say("ledger " .. name .. " " .. table.concat(ids, " "))
  end
  for _, name in ipairs(NUMBERS) do
    cx:say("ledger " .. name .. " " .. (self[name] or 0))
  end
  local was_surprised = self.last_surprise and cx:turn_number() - self.last_surprise <= FATAL_TURNS
  cx:say("ledger surprised " .. (was_surprised and 1 or 0))
end

function Ledger:on_event(cx, event)
  on[event.type](self, cx, event)
end
