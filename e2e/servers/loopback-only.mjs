// For `node --import`: binds a program that would listen on every interface to loopback, and prints its port.
import { Server } from 'node:net';

// Below `listen`, because giving that a host makes it asynchronous, and some programs read their port at once.
const bind = Server.prototype._listen2;

Server.prototype._listen2 = function (_address, port, _family, ...rest) {
  this.once('listening', () => console.error(`Bound to port ${this.address()?.port}`));
  return bind.call(this, '127.0.0.1', port, 4, ...rest);
};
