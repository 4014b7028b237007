-- Covered pits, which are the price of walking in the dark.

local player = require("player")

local Message = shiver.Message

local FINDING_RANGE, FALL_NOISE = 3, 6

local CoveredPit = shiver.behaviour("covered_pit")
CoveredPit.TOPICS = { "moved" }

function CoveredPit:on_event(cx, event)
  -- The tile also hears of a step away from it, and whatever lives here knows where to tread.
  if event.actor ~= player.ID or event.to ~= cx:own_cell() then
    return
  end
  -- A pit gives no warning in the dark, so it never takes the last hit point.
  local damage = math.min(cx:dice():roll(2, 5), player.actor(cx).hp - 1)
  cx:say(Message.new("The ground gives way, and you fall into a pit for {n}!"):with("n", damage))
  cx:set_tile(event.to, "open_pit")
  cx:damage(player.ID, damage)
  cx:noise(event.to, FALL_NOISE, "clatter")
end

local PitFinder = shiver.behaviour("pit_finder")

function PitFinder:on_turn_end(cx)
  local me = player.actor(cx)
  if not (me:has_status("lit") or me:has_status("blind_beggar") or me:has_status("owl_eyed")) then
    return
  end
  for _, pos in ipairs(cx:tiles(shiver.Find.kind("covered_pit"):near(me.pos, FINDING_RANGE))) do
    if cx:line_of_sight(me.pos, pos) then
      cx:say("You make out a pit under a crust of earth.")
      cx:set_tile(pos, "open_pit")
    end
  end
end
