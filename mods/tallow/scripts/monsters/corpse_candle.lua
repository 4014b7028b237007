-- A corpse-candle, which keeps a few paces ahead of the player on the way to grave goods, and leaves pits behind it.

local player = require("player")

local LEAD = 4
-- It rots the ground under every third step.
local STEPS_PER_PIT = 3

local CorpseCandle = shiver.monster("corpse_candle")
CorpseCandle.steps = 0

function CorpseCandle:on_monster_turn(turn)
  local here, follower = turn:pos(), turn:seen(player.ID)
  if not follower or follower.pos:distance(here) > LEAD then
    turn:think("beckoning")
    return nil
  end
  -- It is a spirit of the barrow, so it may know where goods lie that it cannot see.
  local prize = turn:omniscient():items(shiver.Find.tag("goods"):near(here, 50))[1]
  local step = prize and prize.pos:distance(here) > 1 and turn:step_toward(prize.pos)
  if not step or step.type ~= "move" or here + step.dir == follower.pos then
    turn:say(shiver.Message.new("{me} sinks into the ground."):if_seen(here))
    turn:remove(turn:me().id)
    return nil
  end
  if self.steps % STEPS_PER_PIT == 0 and turn:tile(here).kind:is("earth") then
    turn:set_tile(here, "covered_pit")
  end
  self.steps = self.steps + 1
  turn:think("leading you on")
  return step
end
