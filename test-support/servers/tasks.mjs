// The same work as a task in each form: on the SDK's TasksExtension, and on the 1.x SDK's task store.
// A task stays `working` until the test calls `release`.
import { once } from 'node:events';
import { serve } from '@hono/node-server';
import {
  InMemoryTaskMessageQueue,
  InMemoryTaskStore as CoreStore,
} from '@modelcontextprotocol/sdk/experimental/tasks';
import { McpServer as CoreServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { ElicitResultSchema } from '@modelcontextprotocol/sdk/types.js';
import { createMcpHandler, McpServer } from '@modelcontextprotocol/server';
import {
  declaresTasksExtension,
  InMemoryTaskStore,
  TasksExtension,
} from '@modelcontextprotocol/server/ext/tasks';
import { Hono } from 'hono';
import { cors } from 'hono/cors';
import { closeServer } from './close-server.mjs';
import { startSdkOne } from './sdk-one.mjs';

const POLL_MS = 50;
const QUESTION = {
  method: 'elicitation/create',
  params: {
    mode: 'form',
    message: 'Which shelf?',
    requestedSchema: { type: 'object', properties: { shelf: { type: 'string' } } },
  },
};
const said = (text) => ({ content: [{ type: 'text', text }], structuredContent: { text } });

function gate() {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  return { release, released };
}

/** By tool. `task` is each SDK's own way to write a task, under the same names. */
const workOf = (released) => ({
  async count(task) {
    await task.status('Counting');
    await released;
    await task.complete(said('12 lamps'));
  },
  ask: async (task) => task.complete(said(`Shelf ${(await task.ask()).content?.shelf}`)),
  fail: (task) => task.fail('The scanner broke'),
  drop: (task) => task.cancel(),
  expire() {},
  either: (task) => task.complete(said('Either way')),
});
const ttlOf = (name) => (name === 'expire' ? 3 * POLL_MS : 300_000);

export async function startExtensionTasks() {
  const { release, released } = gate();
  const store = new InMemoryTaskStore();
  const extension = new TasksExtension(store, { defaultPollIntervalMs: POLL_MS });
  const ids = [];
  const handler = createMcpHandler(() => {
    const server = new McpServer({ name: 'stock', version: '1' }, { extensions: [extension] });
    for (const [name, work] of Object.entries(workOf(released)))
      server.registerTool(name, {}, async (context) => {
        if (name === 'either' && !declaresTasksExtension(context)) return said('Either way');
        const created = await extension.create(context, { ttlMs: ttlOf(name) });
        const handle = store.handle(created.taskId);
        ids.push(created.taskId);
        const working = work({
          status: (message) => handle.status(message),
          complete: (result) => handle.complete(result),
          ask: async () => (await handle.requireInput({ shelf: QUESTION })).shelf,
          fail: (message) => handle.fail({ code: -32603, message }),
          cancel: () => store.cancel(created.taskId),
        });
        working?.catch(() => {});
        return created;
      });
    return server;
  });
  const app = new Hono().use(cors()).all('/mcp', ({ req }) => handler.fetch(req.raw));
  const server = serve({ fetch: app.fetch, port: 0, hostname: '127.0.0.1', overrideGlobalObjects: false });
  await once(server, 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}/mcp`,
    release,
    statuses: () => Promise.all(ids.map(async (id) => (await store.get(id))?.status)),
    stop() {
      store.close();
      return Promise.all([handler.close(), closeServer(server)]);
    },
  };
}

export function coreTasks() {
  const { release, released } = gate();
  const store = new CoreStore();
  const build = () => {
    const capabilities = { tasks: { cancel: {}, requests: { tools: { call: {} } } } };
    const server = new CoreServer(
      { name: 'stock', version: '1' },
      { capabilities, taskStore: store, taskMessageQueue: new InMemoryTaskMessageQueue() },
    );
    for (const [name, work] of Object.entries(workOf(released)))
      server.experimental.tasks.registerToolTask(
        name,
        { inputSchema: {}, execution: { taskSupport: name === 'either' ? 'optional' : 'required' } },
        {
          async createTask(_, { taskStore }) {
            const task = { ...(await taskStore.createTask({ ttl: ttlOf(name), pollInterval: POLL_MS })) };
            const { taskId } = task;
            const working = work({
              status: (message) => store.updateTaskStatus(taskId, 'working', message),
              complete: (result) => store.storeTaskResult(taskId, 'completed', result),
              async ask() {
                await store.updateTaskStatus(taskId, 'input_required');
                return server.server.request(QUESTION, ElicitResultSchema, { relatedTask: { taskId } });
              },
              fail: (text) => store.storeTaskResult(taskId, 'failed', { ...said(text), isError: true }),
              cancel: () => store.updateTaskStatus(taskId, 'cancelled'),
            });
            working?.catch(() => {});
            return { task };
          },
          getTask: (_, { taskStore, taskId }) => taskStore.getTask(taskId),
          getTaskResult: (_, { taskStore, taskId }) => taskStore.getTaskResult(taskId),
        },
      );
    return server;
  };
  return { build, store, release };
}

export async function startCoreTasks() {
  const { build, store, release } = coreTasks();
  const { url, stop } = await startSdkOne({ build });
  return {
    url,
    release,
    statuses: async () => store.getAllTasks().map(({ status }) => status),
    stop() {
      store.cleanup();
      return stop();
    },
  };
}
