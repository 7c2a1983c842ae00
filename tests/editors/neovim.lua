-- Works `tribunal lsp` through Neovim's own client, set up as the manual says, in a folder that `tribunal init` made.
-- Arguments: the manual's page, and that folder.

local page, game = arg[1], arg[2]
vim.cmd("filetype on")
assert(loadstring(table.concat(vim.fn.readfile(page), "\n"):match("```lua\n(.-)```")))()

local function text(buffer)
  return table.concat(vim.api.nvim_buf_get_lines(buffer or 0, 0, -1, true), "\n")
end

local function has(whole, part)
  return whole:find(part, 1, true) ~= nil
end

local function expect(what, holds)
  if not vim.wait(60000, holds, 5) then
    error(("FAIL: %s\n%s\n%s"):format(what, text(), vim.inspect(vim.diagnostic.get())))
  end
  io.stdout:write("ok: ", what, "\n")
end

local function go_to(pattern)
  vim.api.nvim_win_set_cursor(0, { 1, 0 })
  assert(vim.fn.search(pattern, "c") > 0, pattern)
end

local function ask(method, more)
  local params = vim.tbl_extend("force", vim.lsp.util.make_position_params(0, "utf-16"), more or {})
  return assert(vim.lsp.buf_request_sync(0, "textDocument/" .. method, params, 60000))[1].result
end

local function under_cursor()
  return vim.fn.expand("%:t") .. ": " .. vim.api.nvim_get_current_line():sub(vim.fn.col("."))
end

local function open(name)
  vim.cmd.edit(vim.fn.fnameescape(game .. "/" .. name))
  expect("it attaches to " .. name, function() return #vim.lsp.get_clients({ bufnr = 0 }) == 1 end)
  return vim.api.nvim_get_current_buf()
end

vim.fn.writefile({ "Name,1,10", "Frost,1,2", "Blaze,5,50" }, game .. "/Damage.csv")
local rules = open("rules.toml")

local line = 'effects."Огонь" = { meta.name = "火 😀", on_apply = { restore = "Helth", amount = "curve(\'Damage/Blaze\', 1)" } }'
vim.api.nvim_buf_set_lines(0, 0, 0, true, { 'imports.Damage = "Damage.csv"', line })
expect("a mistake is marked while it is unsaved, after non-Latin text", function()
  local found = vim.diagnostic.get(rules)
  return #found == 1 and found[1].lnum == 1 and line:sub(found[1].col + 1, found[1].end_col) == '"Helth"'
end)
go_to("Helth")
vim.lsp.buf.code_action({ apply = true })
expect("the quick fix mends it", function() return has(text(), 'restore = "Health", amount') and #vim.diagnostic.get() == 0 end)

go_to("Blaze")
vim.lsp.buf.definition()
expect("a row leads into its table", function() return under_cursor() == "Damage.csv: Blaze,5,50" end)
vim.cmd.buffer(rules)

vim.api.nvim_buf_set_lines(0, -1, -1, true, { "[abilities.New]", 'do = [{ damage = "2 * source.Stre ' })
go_to("source.Stre\\zs ")
local offers = vim.tbl_filter(function(item) return item.label == "Strength" end, ask("completion").items)
vim.lsp.util.apply_text_edits({ offers[1].textEdit }, rules, "utf-16")
expect("a name is completed in a half-typed formula", function() return has(text(), '"2 * source.Strength ') end)
vim.api.nvim_buf_set_lines(0, -3, -1, true, {})

vim.lsp.buf.document_symbol({ on_list = function(list) vim.g.outline = vim.inspect(list.items) end })
expect("the outline has the definitions", function() return has(vim.g.outline or "", "Firebolt") end)

local fight = open("first-fight.toml")
go_to("Firebolt")
local hover, references = ask("hover"), ask("references", { context = { includeDeclaration = true } })
expect("hover has an ability's numbers", function() return has(hover.contents.value, "cost.Mana = 20") end)
expect("references are in both files", function() return #references == 4 end)
vim.lsp.buf.rename("Flame Arrow")
expect("a rename reaches both, and adds a redirect", function()
  return has(text(rules), '[abilities."Flame Arrow"]')
    and has(text(rules), '[redirects]\nFirebolt = "Flame Arrow"')
    and not has(text(fight), "Firebolt")
end)

vim.cmd("silent %s/Health = 84/Health = 83/ | silent wall")
expect("a failing expectation shows on save", function()
  local found = vim.diagnostic.get(fight)
  return #found == 1 and has(found[1].message, "wanted 83, actual 84")
end)
vim.cmd("silent %s/Health = 83/Health = 84/ | silent write")
expect("and goes when it is mended", function() return #vim.diagnostic.get() == 0 end)
local played = vim.system({ "tribunal", "run", game }):wait()
expect("the command line plays what was saved", function() return played.code == 0 end)
