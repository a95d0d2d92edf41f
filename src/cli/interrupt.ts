/**
 * On Ctrl+C and its like, lets `cleanUp` finish and then exits. A second signal does not wait.
 * Exiting, unlike dying of the signal, ends a server's process too.
 */
export function exitOnInterrupt(code: number, cleanUp: () => Promise<unknown> | undefined): void {
  let isStopping = false;
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
    process.on(signal, () => {
      void Promise.resolve(isStopping || cleanUp()).then(() => process.exit(code));
      isStopping = true;
    });
  }
}
