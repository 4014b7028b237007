-- Phials and charms, which look different in each run until the player learns what they are.

local player = require("player")

local Message, Subject = shiver.Message, shiver.Subject

local unknown = {}

-- Each look is a word and a colour.
local LOOKS = {
  { tag = "phial", advice = "Drink it, or have it appraised. No phial can kill you.",
    { "cloudy", "white" }, { "tarry", "brown" }, { "rosy", "pink" }, { "green", "green" }, { "inky", "blue" } },
  { tag = "charm", advice = "Wear it for a while, or have it appraised.",
    { "horn", "brown" }, { "tin", "gray" }, { "glass", "cyan" }, { "chalk", "white" } },
}
local TURNS_TO_LEARN_A_CHARM = 60

---@param cx shiver.Context
---@param kind string
---@return boolean
function unknown.is_disguised(cx, kind)
  return not cx:overrides(Subject.item_kind(kind)):is_empty()
end

---Tells the player what all items of `kind` are.
---@param cx shiver.Context
---@param kind string
function unknown.learn(cx, kind)
  if unknown.is_disguised(cx, kind) then
    local line = Message.new("The {look} is a {name}."):with("look", cx:name_of(Subject.item_kind(kind)))
    cx:say(line:with("name", cx:definition("item", kind).name))
    cx:learn(Subject.item_kind(kind))
  end
end

-- Shares out the looks as the run begins.
local Disguises = shiver.behaviour("disguises")
Disguises.TOPICS = { "arrived" }

function Disguises:on_event(cx)
  if self.is_done then
    return
  end
  self.is_done = true
  for _, class in ipairs(LOOKS) do
    local looks = cx:dice():shuffled({ table.unpack(class) })
    for index, kind in ipairs(cx:definitions("item", class.tag)) do
      -- If another mod adds more kinds than there are looks, some of them look alike.
      local word, color = table.unpack(looks[(index - 1) % #looks + 1])
      local disguise = { name = word .. " " .. class.tag, color = color, description = class.advice }
      cx:set_overrides(Subject.item_kind(kind), disguise)
    end
  end
end

-- This reads the properties of `core:draught`, but never refuses, since a refusal would give the phial away.
local Phial = shiver.behaviour("phial")

function Phial:on_use(cx, usage)
  local definition = cx:definition("item", cx:own_kind() or "")
  if not definition then
    return
  end
  cx:say(definition:property("core:says"))
  cx:heal(usage.user, definition:property("core:heals"))
  if definition:property("core:grants") ~= "" then
    cx:add_status(usage.user, definition:property("core:grants"), definition:property("core:lasts"))
  end
  unknown.learn(cx, definition.id)
end

local Charm = shiver.behaviour("charm")
Charm.turns_worn = 0

function Charm:on_turn_end(cx)
  local id = cx:own_item()
  local item = id and self.turns_worn < TURNS_TO_LEARN_A_CHARM and cx:omniscient():item(id)
  if item and item.equipped and item.holder == player.ID then
    self.turns_worn = self.turns_worn + 1
    if self.turns_worn == TURNS_TO_LEARN_A_CHARM then
      unknown.learn(cx, item.kind)
    end
  end
end

return unknown
