import { writeFileSync } from 'node:fs';
import { expect, test } from '../support/fixtures';
import { pathOf } from '../../test-support/paths.mjs';

test('the errors that FastMCP logs for server/discover are explained, and can still be read', async ({
  lab,
  page,
  command,
}) => {
  const server = [process.env.PYTHON ?? 'python3', pathOf('e2e/real/fastmcp_server.py')];
  await page.goto((await command(['--', ...server])).link);
  const bar = page.getByRole('region', { name: 'Process' });
  await expect(bar).toContainText('does not know server/discover');
  await expect(bar).not.toContainText('pydantic');
  await lab.press('Show the output');
  await expect(bar).toContainText('does not know server/discover');
  await expect(bar).toContainText('errors.pydantic.dev');
});

const FAILING = `from mcp.server.mcpserver import MCPServer
mcp = MCPServer("kitchen")
@mcp.prompt()
def plan() -> str:
    return {}["pie"]
mcp.run()
`;

test('the exception of a failed prompt is shown, not the SDK’s wrapper', async ({ lab, page, command }) => {
  const file = test.info().outputPath('server.py');
  writeFileSync(file, FAILING);
  await page.goto((await command(['--', process.env.PYTHON_2 ?? 'python3', file])).link);
  await lab.get('plan');
  await expect(page.getByRole('region', { name: 'Process' })).toContainText("Line 5: KeyError: 'pie'");
});
