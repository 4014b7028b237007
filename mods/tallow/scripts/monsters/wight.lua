-- A wight, which sleeps by its grave, hunts whoever wakes it, and goes back to bed when it loses them.

local senses = require("senses")

-- It stands awake for this many turns at its grave before it lies down.
local VIGIL_TURNS = 4

local Wight = shiver.monster("wight")
Wight.quiet_turns = 0

function Wight:on_monster_turn(turn)
  self.grave = self.grave or turn:pos()
  local action = senses.hunt(self, turn)
  if action then
    self.quiet_turns = 0
    return action
  end
  turn:think("unwary")
  if turn:pos() ~= self.grave then
    return senses.walk(turn, self.grave)
  end
  self.quiet_turns = self.quiet_turns + 1
  if self.quiet_turns >= VIGIL_TURNS and not turn:me():has_status("alert") then
    self.quiet_turns = 0
    turn:set_asleep(turn:me().id, true)
  end
end
