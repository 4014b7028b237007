-- The shop, which buys, sells, appraises and lifts curses.

local candle = require("light.candle")
local enchantment = require("items.enchantment")
local player = require("player")
local unknown = require("items.unknown")

local Question, Step = shiver.Question, shiver.Step

local WARES = { "comfrey", "old_bone", "throwing_knife", "felt_cloak", "leather_jack", "bronze_sword", "stone_maul" }
local APPRAISAL_FEE, CURSE_FEE = 4, 15
local TOO_DEAR = "too dear"

---@param cx shiver.Context
---@param kind string
---@return integer
local function price(cx, kind)
  return kind == "candle" and candle.price(cx) or cx:definition("item", kind):property("price")
end

---@param cx shiver.Context
---@param item shiver.Item
---@return boolean
local function is_unknown(cx, item)
  return unknown.is_disguised(cx, item.kind) or cx:overrides(item.id).is_secret
end

---What she pays for one of `item`. For anything unknown it is a penny, so that her offer gives nothing away.
---@param cx shiver.Context
---@param item shiver.Item
---@return integer
local function offer(cx, item)
  if is_unknown(cx, item) then
    return 1
  end
  return math.max(1, price(cx, item.kind) // 3 + 5 * enchantment.bonus(cx, item))
end

---Adds the option to buy one of `kind`.
---@param cx shiver.Context
---@param step shiver.Step
---@param kind string
local function add_ware(cx, step, kind)
  local definition, cost = cx:definition("item", kind), price(cx, kind)
  if definition then
    -- Counting the phials that the player does not know yet would name them for nothing.
    local owned = unknown.is_disguised(cx, kind) and 0 or player.count(cx, kind)
    local text = "Buy: " .. definition.name .. (owned > 0 and string.format(" (you have %d).", owned) or ".")
    step:option_if(player.stat(cx, "gold") >= cost, { "buy", kind }, text, TOO_DEAR)
    step:price(cost .. "d"):item(kind)
    if unknown.is_disguised(cx, kind) then
      step:details(definition.description)
    end
  end
end

---Adds the options that depend on what is in the pack.
---@param cx shiver.Context
---@param step shiver.Step
local function add_services(cx, step)
  local gold = player.stat(cx, "gold")
  local to_sell, to_appraise, offers = {}, {}, {}
  for _, item in ipairs(player.pack(cx)) do
    if is_unknown(cx, item) then
      table.insert(to_appraise, item.id)
    end
    if enchantment.is_stuck(cx, item) then
      step:option_if(gold >= CURSE_FEE, "lift_curse", "Have the curse lifted.", TOO_DEAR):price(CURSE_FEE .. "d")
    elseif not item.equipped and not item:has_tag("goods") then
      table.insert(to_sell, item.id)
      table.insert(offers, string.format("%s %dd", cx:name_of(item.id), offer(cx, item)))
    end
  end
  if #to_appraise > 0 and gold >= APPRAISAL_FEE then
    step:ask("appraise", "Have something appraised.", Question.item(to_appraise)):price(APPRAISAL_FEE .. "d")
  end
  if #to_sell > 0 then
    step:ask("sell", "Sell something else.", Question.item(to_sell))
    step:details("She offers: " .. table.concat(offers, ", ") .. ".")
  end
end

---@param cx shiver.Context
---@return shiver.Step
local function counter(cx)
  local step = Step.new(string.format('"What have you got for me?" You have %dd.', player.stat(cx, "gold")))
  local loot = player.stat(cx, "loot")
  step:option_if(loot > 0, "sell_goods", "Sell your grave goods.", "you have none")
  if loot > 0 then
    step:price("+" .. loot .. "d")
  end
  add_ware(cx, step, "candle")
  step:option("browse", "See her other wares.")
  add_services(cx, step)
  return step:option("leave", "Leave.")
end

---@param cx shiver.Context
---@return shiver.Step
local function shelves(cx)
  local step = Step.new(string.format("You have %dd.", player.stat(cx, "gold")))
  for _, kind in ipairs(WARES) do
    add_ware(cx, step, kind)
  end
  return step:option("back", "Nothing more.")
end

---@param cx shiver.Context
local function sell_goods(cx)
  local loot = player.stat(cx, "loot")
  for _, item in ipairs(player.pack(cx)) do
    if item:has_tag("goods") then
      cx:destroy(item.id)
    end
  end
  cx:change_stat(player.ID, "gold", loot)
  cx:change_stat(player.ID, "haul", loot)
  cx:start_encounter("lesson")
end

---@param cx shiver.Context
local function lift_curse(cx)
  cx:change_stat(player.ID, "gold", -CURSE_FEE)
  for _, item in ipairs(player.pack(cx)) do
    if enchantment.is_stuck(cx, item) then
      enchantment.set(cx, item.id, item.kind, 0, false)
    end
  end
end

local Dealer = shiver.encounter("dealer")

function Dealer:on_start(cx)
  return self.is_browsing and shelves(cx) or counter(cx)
end

function Dealer:on_choice(cx, choice)
  if choice == "leave" then
    return Step.end_("")
  elseif choice == "browse" or choice == "back" then
    self.is_browsing = choice == "browse"
    return self:on_start(cx)
  elseif choice == "sell_goods" then
    sell_goods(cx)
  elseif choice == "lift_curse" then
    lift_curse(cx)
  else
    local kind = choice[2]
    cx:change_stat(player.ID, "gold", -price(cx, kind))
    cx:give(player.ID, kind)
    unknown.learn(cx, kind)
  end
  -- A hook sees the world as it was when it began, so a menu that was made here would show the old purse.
  return Step.again("")
end

function Dealer:on_answer(cx, choice, answer)
  local item = cx:omniscient():item(answer.item)
  if item and choice == "sell" then
    cx:change_stat(player.ID, "gold", offer(cx, item))
    cx:set_count(item.id, item:count() - 1)
  elseif item then
    cx:change_stat(player.ID, "gold", -APPRAISAL_FEE)
    unknown.learn(cx, item.kind)
    enchantment.learn(cx, item)
  end
  return Step.again("")
end
