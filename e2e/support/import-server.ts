/** Imports an entry of a host's configuration as the server `shop`. `values` fills in its inputs, by label. */
export async function importServer(lab, entry, values = {}) {
  await lab.press('Recent servers');
  await lab.page.getByRole('menuitem', { name: 'Import from' }).click();
  await lab.page.getByLabel('Configuration').fill(JSON.stringify({ mcpServers: { shop: entry } }));
  for (const [label, value] of Object.entries(values)) await lab.page.getByLabel(label).fill(value);
  await lab.press('Add 1 server');
  await lab.press('Done');
}
