import '@/lib/zod-without-eval';
import { serveBothEras } from './both-eras';
import { createHelpdesk } from './helpdesk';
import { answerPortRequest } from './port-fetch';

const handle = serveBothEras(createHelpdesk);
self.addEventListener('message', (event) => void answerPortRequest(event, handle));
