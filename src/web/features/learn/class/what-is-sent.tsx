import type { ReactNode } from 'react';

export function WhatIsSent(): ReactNode {
  return (
    <section aria-label="What your teacher will see" className="space-y-2 rounded-lg border bg-sunken p-3">
      <h3 className="font-semibold">What your teacher will see</h3>
      <ul className="list-disc space-y-1 pl-5">
        <li>Your name, and your quiz answers.</li>
        <li>
          For each exercise in this browser: your code, its result, your tries and hints, whether you saw the
          solution, and how long you have been on one step.
        </li>
        <li>
          How much you use the class’s model, if it has one. Your messages to it pass through their computer.
        </li>
      </ul>
      <p className="text-[13px] text-muted">
        Your report is sent when you join, and after each Check, quiz answer or request for help. Other
        learners cannot open it, but your teacher may show it to the room. MCP Lab takes out the secrets that
        it recognises, but it can miss one, so keep passwords out of your code.
        {!isSecureContext && ' This address is plain HTTP, so others on the network could read what is sent.'}
      </p>
    </section>
  );
}
