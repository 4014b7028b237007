-- The way out of the village, from which the player can go to any barrow that they have reached before.

local player = require("player")

local Step = shiver.Step

local BARROWS = 5

-- Once there is a choice, this turns taking the stairs into a menu.
local Gatekeeping = shiver.behaviour("gatekeeping")

function Gatekeeping:before_action(cx, _, action)
  if action.type == "stairs" and player.stat(cx, "deepest") > 1 then
    cx:start_encounter("lychgate")
    return shiver.Action.wait()
  end
end

local Lychgate = shiver.encounter("lychgate")

function Lychgate:on_start(cx)
  local step = Step.new("Which barrow?")
  for depth = math.min(player.stat(cx, "deepest"), BARROWS), 1, -1 do
    local id = "barrow_" .. depth
    step:option(id, cx:definition("level", id).name .. ".")
  end
  return step:option("leave", "Not yet.")
end

function Lychgate:on_choice(cx, choice)
  if choice ~= "leave" then
    cx:travel(choice)
  end
  return Step.end_("")
end
