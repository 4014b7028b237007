-- The plan that every barrow shares: a grid of plots, each of which holds one chamber.

local chambers = { WIDTH = 11, HEIGHT = 8 }

---The plots of a level, column by column from the west. The chamber of each covers its centre.
---@param level shiver.Level
---@return shiver.Rect[]
function chambers.plots(level)
  local plots = {}
  for column = 0, level:bounds().width // chambers.WIDTH - 1 do
    for row = 0, level:bounds().height // chambers.HEIGHT - 1 do
      local x, y = 1 + column * chambers.WIDTH, 1 + row * chambers.HEIGHT
      table.insert(plots, shiver.Rect.new(x, y, chambers.WIDTH - 1, chambers.HEIGHT - 1))
    end
  end
  return plots
end

return chambers
