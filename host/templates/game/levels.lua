local Pos, Rect, geometry = shiver.Pos, shiver.Rect, shiver.geometry

---@return boolean
local function is_blocked()
  return false
end

-- Digs seven rooms from west to east, and joins each to the one before it.
local Rooms = shiver.generator("rooms")

function Rooms:on_generate_level(level)
  local dice = level:dice()
  local first, last
  for number = 1, 7 do
    local centre = Pos.new(6 * number, dice:roll(4, 13))
    level:fill(Rect.around(centre, dice:roll(1, 3)), "core:floor")
    if last then
      local corner = Pos.new(centre.x, last.y)
      level:paint(geometry.line(last, corner, is_blocked), "core:floor")
      level:paint(geometry.line(corner, centre, is_blocked), "core:floor")
    end
    first, last = first or centre, centre
  end
  level:set_start(first)
  if level:has_way_up() then
    level:set(first, "core:stairs_up")
  end
  level:set(last, "core:stairs_down")
end
