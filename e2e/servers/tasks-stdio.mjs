import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { coreTasks } from '../../test-support/servers/tasks.mjs';

await coreTasks().build().connect(new StdioServerTransport());
