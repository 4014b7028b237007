-- The moneylender. Paying him unlocks the blind beggar, and lets the player retire, which wins.

local player = require("player")

local Step = shiver.Step

---@return shiver.Step
local function offer_retirement()
  local step = Step.new('"We are square. But a person of your talents could be rich, you know."')
  step:option("retire", "Retire."):details("This wins the game, and adds 500 to your score.")
  step:option("leave", "Go on digging.")
  return step:details("Dawn no longer matters, and all that you sell adds to your score. Come back to retire.")
end

local Moneylender = shiver.encounter("moneylender")

function Moneylender:on_start(cx)
  local debt, gold = player.stat(cx, "debt"), player.stat(cx, "gold")
  if debt == 0 then
    return offer_retirement()
  end
  local step = Step.new(string.format('"%d pence, all at once, by dawn. It grows each time that I see you."', debt))
  step:option_if(gold >= debt, "pay", "Pay the debt.", string.format("you are %dd short", debt - gold))
  return step:price(debt .. "d"):option("leave", "Leave.")
end

function Moneylender:on_choice(cx, choice)
  if choice == "pay" then
    cx:change_stat(player.ID, "gold", -player.stat(cx, "debt"))
    cx:set_stat(player.ID, "debt", 0)
    if not cx:load("profile", "has_paid") then
      cx:store("profile", "has_paid", true)
      cx:say("The blind beggar at the door has heard how it is done. You can now play as him.")
    end
    return offer_retirement():after("He counts it twice, and strikes out your name.")
  elseif choice == "retire" then
    cx:win("You owe nothing to anyone living. You sleep with a candle lit for the rest of your days.")
  end
  return Step.end_("")
end
