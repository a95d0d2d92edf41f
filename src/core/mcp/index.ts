// What the rest of the product knows of the protocol. It talks to a server through core/client.
export * from './address';
export { appUriOf, isVisibleTo } from './apps/extension';
export * from './auth/sign-in';
export * from './auth/client-settings';
export { type Failure, isSignInFailure, wantsCredentials } from './failure';
export { complete, type Completion, mayComplete } from './primitives/completion';
export * from './primitives/content';
export { plainTextOf, textOf } from './primitives/content-text';
export * from './primitives/items';
export * from './primitives/lists';
export { headerProblems, paramHeaders } from './primitives/param-headers';
export { readSampling } from './primitives/sampling';
export { expandTemplate, fitsTemplate, templateVariables } from './primitives/uri-template';
export * from './protocol';
export { failed, holderOf, type Reply, type Successful, type Unsuccessful, withOutcome } from './rpc/reply';
export { replyOf } from './rpc/logged-reply';
export { outlineOf, type Progress } from './rpc/sending';
export {
  errorCodeIn,
  idOfMalformed,
  isPastId,
  likeliestOwner,
  type Message,
  messagesIn,
} from './rpc/message';
export type { Listeners, Degradations } from './session/connection';
export type { RequestOptions } from './session/extension';
export * from './session/questions';
export { isSessionLost } from './session/signs';
export { declares, type ServerInfo } from './session/server-info';
export { SKILLS_EXTENSION } from './skills/extension';
export { taskDeciderOf, taskSupportOf } from './tasks/extension';
export { outcomeIn } from './tasks/forms';
export { fieldsOf, hasEnded, isFlat, readTask, type Task } from './tasks/task';
export { readBoundedText, readEvents, TooLargeError } from './transport/body-reader';
export { watchEvents } from './transport/watch-events';
export { type LineServer, type Pipe, PROCESS_STARTUP_MS } from './transport/lines';
export type { ConfirmRedirect, RedirectQuestion } from './transport/redirect-guard';
export * from './transport/relay';
export { FRAMING_PROBLEMS, framingOf, type Received, type TransportListener } from './transport/transport';
export { type Exchange, headerOf, type HttpRecord, type Report, report, type Tap } from './wire/exchange';
export type { WireLog } from './wire/wire-log';
export { type GivenSecrets, WireSecrets } from './wire/wire-secrets';
export { answersGet } from './session/diagnosis';
