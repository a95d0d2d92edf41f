// For `node --import`: binds a program that would listen on every interface to loopback, and prints its port.
import { Server } from 'node:net';

const { listen } = Server.prototype;

Server.prototype.listen = function (port, ...rest) {
  this.once('listening', () => console.error(`Bound to port ${this.address().port}`));
  return listen.call(
    this,
    Number(port),
    '127.0.0.1',
    ...rest.filter((argument) => typeof argument === 'function'),
  );
};
