export { troubleOf } from '@/mcp/rpc/reply';
