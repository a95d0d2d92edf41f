// Cases files of version 1, whose cases get a prompt.
export const casesFile = (...cases) =>
  JSON.stringify({ format: 'mcp-lab-cases', version: 1, cases }, null, 2);
export const caseOf = (prompt, text, args = {}) => ({
  name: prompt,
  prompt,
  arguments: args,
  expect: [{ role: 'user', text }],
});
