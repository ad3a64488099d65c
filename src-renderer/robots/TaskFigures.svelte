<script lang="ts">
  import type { Task } from '../../src-main/api/records.ts';
  import { amount, compact, counted, duration, since } from '../shared/format.ts';

  const { task }: { task: Task } = $props();
  const { usage, limits, createdAt, endedAt } = $derived(task);
  const time = $derived(
    endedAt === null ? since(createdAt) : duration((endedAt - createdAt) / 1000),
  );
  const spent = $derived([
    `${compact(usage.inputTokens + usage.outputTokens)} tokens`,
    ...(usage.cost === null ? [] : [`cost ${amount(usage.cost)}`]),
    `${duration(usage.seconds)} thinking`,
  ]);
</script>

<span class="note figures">
  <span>
    <span title="At most {limits.decisions} decisions and {limits.questions} questions">
      {counted(task.decisions, 'decision')} · {counted(task.questions, 'question')}
    </span>
    · <span title="Since the task was given, waits included">{time}</span>
  </span>
  {#if usage.calls > 0}
    <span
      title="{counted(usage.calls, 'call')} to the model: {compact(usage.inputTokens)} tokens in
({compact(usage.cachedTokens)} cached), {compact(usage.outputTokens)} out"
    >
      {spent.join(' · ')}
    </span>
  {/if}
</span>

<style>
  .figures {
    display: grid;
  }
</style>
