-- Enchanted and cursed weapons. The bonus is a secret override on the one item, and a negative bonus is a curse.

local player = require("player")

local Message, Overrides = shiver.Message, shiver.Overrides

local enchantment = {}

local BONUSES = { -2, -1, 0, 1, 1, 2, 2, 3 }
local BLOWS_TO_LEARN = 6

---@param cx shiver.Context
---@param item shiver.Item
---@return integer
function enchantment.bonus(cx, item)
  return cx:overrides(item.id):modifier_of("melee")
end

---Gives a weapon a bonus. Its name shows the bonus only if that is no secret.
---@param cx shiver.Context
---@param id shiver.ItemId
---@param kind string
---@param bonus integer
---@param is_secret boolean
function enchantment.set(cx, id, kind, bonus, is_secret)
  local name = cx:definition("item", kind).name
  local overrides = Overrides.new():modifier("melee", bonus):modifier("sides", bonus):secret(is_secret)
  if is_secret then
    overrides.name = "untried " .. name
  elseif bonus ~= 0 then
    overrides.name = string.format("%s%+d %s", bonus < 0 and "cursed " or "", bonus, name)
  else
    overrides = Overrides.new()
  end
  cx:set_overrides(id, overrides)
end

---@param cx shiver.Context
---@param item shiver.Item
function enchantment.learn(cx, item)
  if cx:overrides(item.id).is_secret then
    enchantment.set(cx, item.id, item.kind, enchantment.bonus(cx, item), false)
    cx:say(Message.new("You have the measure of {item}."):with("item", item))
  end
end

---Whether `item` is a cursed weapon in somebody's hand.
---@param cx shiver.Context
---@param item shiver.Item
---@return boolean
function enchantment.is_stuck(cx, item)
  return item.equipped and enchantment.bonus(cx, item) < 0
end

-- Gives a bonus to each weapon that lies on a new level.
local Enchanter = shiver.behaviour("enchanter")
Enchanter.TOPICS = { "arrived" }

function Enchanter:on_event(cx, event)
  if event.first_visit then
    for _, item in ipairs(cx:omniscient():items(shiver.Find.tag("weapon"))) do
      enchantment.set(cx, item.id, item.kind, cx:dice():pick(BONUSES), true)
    end
  end
end

---The behaviour's own weapon, if the player wields it.
---@param cx shiver.Context
---@return shiver.Item?
local function wielded(cx)
  local id = cx:own_item()
  local item = id and cx:omniscient():item(id)
  return item and item.equipped and item.holder == player.ID and item or nil
end

-- A curse shows itself at once, and a blessing after some use.
local Enchantment = shiver.behaviour("enchantment")
Enchantment.TOPICS = { "equipped", "attacked" }
Enchantment.blows = 0

function Enchantment:on_event(cx, event)
  local item = wielded(cx)
  if not item or not cx:overrides(item.id).is_secret then
    return
  elseif enchantment.is_stuck(cx, item) then
    cx:say("Your fingers lock around it. The dealer will know how to lift the curse.")
    enchantment.learn(cx, item)
  elseif event.type == "attacked" and event.attacker == player.ID then
    self.blows = self.blows + 1
    if self.blows == BLOWS_TO_LEARN then
      enchantment.learn(cx, item)
    end
  end
end

function Enchantment:before_action(cx, _, action)
  local is_letting_go = action.type == "unequip" or action.type == "drop" or action.type == "throw"
  if is_letting_go and action.item == cx:own_item() then
    local item = wielded(cx)
    if item and enchantment.is_stuck(cx, item) then
      return shiver.Verdict.refuse("It is cursed, and will not leave your hand.")
    end
  end
end

return enchantment
