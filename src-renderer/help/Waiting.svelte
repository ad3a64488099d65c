<!-- How long a robot has waited and, towards the end, how long it still will. -->
<script lang="ts">
  import type { HelpRequest } from '../../src-main/api/records.ts';
  import { secondsSince, secondsUntil } from '../client/clock.ts';
  import { duration, moment } from '../shared/format.ts';

  const WARNING_SECONDS = 300;

  const { request }: { request: HelpRequest } = $props();
  const { askedAt, givesUpAt } = $derived(request);
  const left = $derived(givesUpAt === null ? Infinity : secondsUntil(givesUpAt));
</script>

<span title={givesUpAt === null ? 'Waiting time' : `It gives up on ${moment(givesUpAt)}`}>
  {left <= WARNING_SECONDS ? `Gives up in ${duration(left)}` : duration(secondsSince(askedAt))}
</span>

<style>
  span {
    flex: none;
    color: var(--amber);
    font-weight: 600;
  }
</style>
