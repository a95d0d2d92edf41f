import { answerJobs } from '@/lib/timed-worker';
import { doJob, type Job } from './jobs';

answerJobs((job: Job) => doJob(job));
