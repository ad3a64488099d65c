<script lang="ts">
  import type { Reuse } from '../../src-main/api/records.ts';
  import { query } from '../client/query.svelte.ts';
  import ReplayLink from '../replay/ReplayLink.svelte';
  import { moment } from '../shared/format.ts';
  import { robotName } from './answers.ts';

  const HOW = {
    repeat: 'Answered its question',
    offered: 'Offered to its Navigator',
    place: 'Went to the place it made',
  };

  const { reuse }: { reuse: Reuse } = $props();
  const task = query('tasks.get', () => ({ id: reuse.taskId }));
  const goal = $derived(task.value?.goal ?? reuse.taskId);
</script>

<li>
  <p class="row">
    <span class="grows one-line" title={goal}>
      <strong>{robotName(reuse.robotId)}</strong> · {goal}
    </span>
    <ReplayLink taskId={reuse.taskId} />
  </p>
  <p class="row note"><span class="grows">{HOW[reuse.how]}</span>{moment(reuse.usedAt)}</p>
</li>

<style>
  li {
    padding: 3px 0 3px 10px;
    border-left: 2px solid var(--green);
    font-size: 12px;
  }
</style>
