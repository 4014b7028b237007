-- What a bot does in the village, and what it chooses in each menu.

local below = require("bot.below")
local candle = require("light.candle")
local player = require("player")

local Action = shiver.Action

local errands = {}

local SPARE_CANDLES = 2
local LESSONS = { "endure", "strike", "duck" }

---@param cx shiver.Context
---@param kind string
---@return integer
local function price(cx, kind)
  local definition = kind ~= "" and cx:definition("item", kind)
  return definition and definition:property("price") or 0
end

---The next thing to buy, if there is one that it can afford.
---@param cx shiver.Context
---@param buys_candles boolean
---@return string?
local function next_purchase(cx, buys_candles)
  local gold = player.stat(cx, "gold")
  if gold >= player.stat(cx, "debt") then
    return nil
  elseif buys_candles and not player.is(cx, "blind_beggar") and player.count(cx, "candle") < SPARE_CANDLES then
    return gold >= candle.price(cx) and "candle" or nil
  end
  for _, kind in ipairs({ "leather_jack", "comfrey" }) do
    if not player.find(cx, kind) and gold >= price(cx, kind) then
      return kind
    end
  end
end

---Puts on the dearest thing of a class that it knows, taking the price as a guide to its worth.
---@param turn shiver.Turn
---@param tag string
---@return shiver.Action?
local function equip_best(turn, tag)
  local best = nil
  for _, item in ipairs(turn:inventory()) do
    local is_wanted = item:has_tag(tag) and price(turn, item.kind) >= 10 and not item.kind:is("bronze_scales")
    if is_wanted and (not best or price(turn, item.kind) > price(turn, best.kind)) then
      best = item
    end
  end
  if best and not best.equipped and turn:could(Action.equip(best.id)) then
    return Action.equip(best.id)
  end
end

---Walks up to whoever stands on the tile `kind`, and talks to them.
---@param turn shiver.Turn
---@param kind string
---@return shiver.Action?
local function visit(turn, kind)
  local pos = turn:tiles(shiver.Find.kind(kind))[1]
  local host = pos and pos:distance(turn:pos()) == 1 and turn:omniscient():actor_at(pos)
  return host and Action.talk(host.id) or pos and turn:step_toward(pos)
end

---@param turn shiver.Turn
---@param buys_candles boolean
---@return shiver.Action?
function errands.act(turn, buys_candles)
  if player.stat(turn, "loot") > 0 or next_purchase(turn, buys_candles) then
    return visit(turn, "stall")
  elseif player.stat(turn, "gold") >= player.stat(turn, "debt") then
    return visit(turn, "counting_house")
  end
  return equip_best(turn, "weapon") or equip_best(turn, "garment") or equip_best(turn, "charm")
    or below.take_stairs(turn, "lychgate")
end

---@param cx shiver.Context
---@param encounter string
---@param options string[]
---@param buys_candles boolean
---@return string?
function errands.choose(cx, encounter, options, buys_candles)
  if encounter:is("lesson") then
    return LESSONS[player.stat(cx, "lessons") % #LESSONS + 1]
  elseif not encounter:is("dealer") then
    -- The first option is the deepest barrow, paying the debt, or retiring.
    return options[1]
  end
  local wishes = { "sell_goods" }
  local purchase = next_purchase(cx, buys_candles)
  if purchase then
    wishes = { "sell_goods", "buy_" .. purchase, "browse" }
  elseif player.stat(cx, "gold") < player.stat(cx, "debt") then
    wishes = { "sell_goods", "lift_curse", "appraise" }
  end
  for _, wish in ipairs(wishes) do
    for _, option in ipairs(options) do
      if option == wish then
        return option
      end
    end
  end
end

return errands
