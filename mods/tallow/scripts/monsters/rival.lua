-- A rival robber, who carries his own light and pockets any grave goods that it shows him.

local senses = require("senses")

local Rival = shiver.monster("rival")

function Rival:on_monster_turn(turn)
  local action = senses.hunt(self, turn)
  if action then
    return action
  end
  for _, item in ipairs(turn:items()) do
    -- He knows better than to touch the king's hoard.
    if item:has_tag("goods") and not turn:tile(item.pos).kind:is("hoard") then
      turn:think("unwary, looting")
      if item.pos ~= turn:pos() then
        return senses.walk(turn, item.pos)
      elseif turn:could(shiver.Action.pick_up(item.id)) then
        return shiver.Action.pick_up(item.id)
      end
    end
  end
  return senses.roam(self, turn)
end
