<!-- Offers the summary to an operator who has been away. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { live } from '../client/live.svelte.ts';
  import { operator } from '../shared/operator.svelte.ts';
  import { absence } from './shift/absence.svelte.ts';
  import Strip from './shift/Strip.svelte';

  /** Typing "Anna" passes through "Ann", who has not come back. */
  const TYPING_MS = 2000;

  let name = $state(operator.name);
  $effect(() => {
    const typed = operator.name;
    const timer = setTimeout(() => (name = typed), TYPING_MS);
    return () => clearTimeout(timer);
  });

  $effect(() => {
    const followed = name;
    return untrack(() => absence.follow(followed));
  });
</script>

{#if absence.isDue && absence.since !== null && live.snapshots > 0}
  <Strip since={absence.since} />
{/if}
