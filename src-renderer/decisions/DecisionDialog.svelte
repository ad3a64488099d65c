<script lang="ts">
  import type { Task } from '../../src-main/api/records.ts';
  import { ReplayIcon } from '../replay/icons.ts';
  import { openReplay } from '../replay/opening.svelte.ts';
  import Dialog from '../shared/Dialog.svelte';
  import { coordinates, moment } from '../shared/format.ts';
  import Problem from '../shared/Problem.svelte';
  import Stepper from '../shared/Stepper.svelte';
  import { view } from '../shared/view.svelte.ts';
  import { decisionsOf, outcomeOf } from './decisions.ts';
  import TranscriptView from './TranscriptView.svelte';

  const { task, decision: first }: { task: Task; decision: number } = $props();
  const decisions = decisionsOf(() => task);
  let index = $derived(first - 1);
  const decision = $derived(decisions.value?.[index]);

  const json = (value: unknown) => JSON.stringify(value, null, 2);
</script>

{#snippet deed()}
  {const { tool, input, reasoning, hasTranscript, feedback, pose, startedAt } = $derived(decision!)}
  <section class="stack">
    <h3>The call</h3>
    {#if reasoning && !hasTranscript}<p>{reasoning}</p>{/if}
    <pre class="verbatim"><strong>{tool}</strong> {json(input)}</pre>
    <p class="note">{task.navigator} · {moment(startedAt)} · from {coordinates(pose)}</p>
  </section>
  <section class="stack">
    {#if feedback}
      {const { outcome, message, ...more } = $derived(feedback)}
      {const { name, colour } = $derived(outcomeOf(feedback))}
      <div class="row">
        <h3 class="grows">What came of it</h3>
        <span class="badge {colour}" title={outcome}>{name}</span>
      </div>
      <p class="message">{message}</p>
      {#if Object.keys(more).length > 0}<pre class="verbatim">{json(more)}</pre>{/if}
    {:else}
      <h3>What came of it</h3>
      <p class="note">It has not finished yet.</p>
    {/if}
  </section>
{/snippet}

<Dialog
  title="Decision {index + 1}{decision ? ` · ${decision.summary}` : ''}"
  width={task.navigatorKind === 'built-in' ? '560px' : '1120px'}
  onclose={() => view.closeDialog()}
>
  {#snippet tools()}
    <button
      class="button small quiet icon"
      aria-label="Replay from here"
      title="Replay from here"
      onclick={() => openReplay(task.id, index + 1)}
    >
      <ReplayIcon />
    </button>
    <Stepper noun="decision" count={decisions.value?.length ?? 0} bind:index />
  {/snippet}
  <Problem message={decisions.error} />
  {#if decision?.hasTranscript}
    <TranscriptView {task} {decision}>{@render deed()}</TranscriptView>
  {:else if decision}
    <!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls) -->
    <div class="alone stack scrolls" tabindex="0">{@render deed()}</div>
  {/if}
</Dialog>

<style>
  .alone {
    flex: 0 1 auto;
    gap: 18px;
    padding: 16px 18px;
  }
  .message {
    white-space: pre-wrap;
  }
</style>
