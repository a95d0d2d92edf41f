/** Closes an HTTP server without waiting for its open connections. */
export function closeServer(server) {
  const closed = new Promise((resolve) => server.close(resolve));
  server.closeAllConnections();
  return closed;
}
