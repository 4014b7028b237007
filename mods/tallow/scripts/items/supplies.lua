-- The two supplies that turn into something else: fat into candles, and old pence into money.

local player = require("player")

local Render = shiver.behaviour("render")

function Render:on_use(cx, usage)
  if not player.is(cx, "chandler") then
    return shiver.Verdict.refuse("Only a chandler could make a candle of it.")
  end
  cx:say("You work the fat around a wick.")
  cx:give(usage.user, "candle")
end

local Pence = shiver.behaviour("pence")
Pence.TOPICS = { "item_moved" }

function Pence:on_event(cx, event)
  local item = event.item
  if item.id == cx:own_item() and item.holder == player.ID then
    local amount = item:count() * cx:dice():roll(5, 12)
    cx:say(shiver.Message.new("They come to {n}d."):with("n", amount))
    cx:change_stat(player.ID, "gold", amount)
    cx:destroy(item.id)
  end
end
