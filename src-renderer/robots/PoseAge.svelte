<script lang="ts">
  import type { Robot } from '../../src-main/api/records.ts';
  import { live } from '../client/live.svelte.ts';
  import { age } from '../shared/format.ts';

  const OLD_SECONDS = 2;

  const { robot }: { robot: Robot } = $props();
  const seconds = $derived(live.poseAge(robot));
</script>

<span class={['note', { old: seconds !== null && seconds > OLD_SECONDS }]}>
  {seconds === null ? 'No pose yet' : `Pose ${age(seconds)} old`}
</span>

<style>
  span {
    white-space: nowrap;
  }
  .old {
    color: var(--amber);
    font-weight: 600;
  }
</style>
