<script lang="ts">
  import type { Usage } from '../../src-main/api/records.ts';
  import { amount, duration } from './format.ts';

  const { usage }: { usage: Usage } = $props();
  const { calls, inputTokens, cachedTokens, outputTokens, cost, seconds } = $derived(usage);

  const whole = (count: number) => count.toLocaleString('en-GB');
</script>

<dl class="facts">
  <dt>Calls</dt>
  <dd>{whole(calls)}, taking {seconds < 60 ? `${seconds.toFixed(1)} s` : duration(seconds)}</dd>
  <dt>Tokens in</dt>
  <dd>{whole(inputTokens)}{cachedTokens > 0 ? ` (${whole(cachedTokens)} cached)` : ''}</dd>
  <dt>Tokens out</dt>
  <dd>{whole(outputTokens)}</dd>
  <dt>Cost</dt>
  <dd>{cost === null ? 'No prices were set' : amount(cost)}</dd>
</dl>
