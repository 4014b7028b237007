-- A wight, which sleeps by its grave, hunts whoever wakes it, and goes back to bed when it loses them.

local senses = require("senses")

-- It stands awake for this many turns at its grave before it lies down.
local VIGIL_TURNS = 4
-- No light is brighter than 100, so one glimpse never wakes a wight that has settled.
local WAKING_UNREST, SETTLING_PER_TURN = 100, 10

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
  if self.quiet_turns >= VIGIL_TURNS and not turn:me():has_status("alert") and turn:light(self.grave) == 0 then
    self.quiet_turns = 0
    turn:set_asleep(turn:me().id, true)
  end
end

-- The light that falls on a sleeper adds up from turn to turn, and darkness lets it settle again.
local LightSleeper = shiver.behaviour("light_sleeper")
LightSleeper.unrest = 0

function LightSleeper:on_turn_end(cx)
  local id = cx:own_actor()
  local me = id and cx:omniscient():actor(id)
  if not me or not me.asleep then
    return
  end
  local light = cx:light(me.pos)
  if light == 0 then
    self.unrest = math.max(0, self.unrest - SETTLING_PER_TURN)
  elseif self.unrest + light > WAKING_UNREST then
    self.unrest = 0
    cx:set_asleep(me.id, false)
  else
    if self.unrest == 0 then
      cx:say(shiver.Message.new("{me} stirs in the light."):if_seen(me.pos))
    end
    self.unrest = self.unrest + light
  end
end
