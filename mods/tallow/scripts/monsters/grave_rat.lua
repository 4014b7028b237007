-- A rat, which leaves any fight for tallow on the floor, and sleeps once it has eaten.

local senses = require("senses")

local GraveRat = shiver.monster("grave_rat")

function GraveRat:on_monster_turn(turn)
  local meal = senses.nearest_item(turn, "burning_candle", "fat")
  if not meal then
    return senses.hunt(self, turn) or senses.roam(self, turn)
  elseif meal.pos:distance(turn:pos()) > 1 then
    turn:think("after the tallow")
    return senses.walk(turn, meal.pos)
  end
  turn:say(shiver.Message.new("{me} eats {meal}, and curls up."):with("meal", meal):if_seen(turn:pos()))
  turn:destroy(meal.id)
  turn:remove_status(turn:me().id, "alert")
  turn:set_asleep(turn:me().id, true)
end
