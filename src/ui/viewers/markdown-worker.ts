import { answerJobs } from '@/lib/timed-worker';
import { markdownTree } from './markdown-tree';

answerJobs(markdownTree);
