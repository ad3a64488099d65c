<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Decision, Task } from '../../src-main/api/records.ts';
  import { query } from '../client/query.svelte.ts';
  import PhotoStrip from '../shared/PhotoStrip.svelte';
  import Loading from '../shared/Loading.svelte';
  import UsageFacts from '../shared/UsageFacts.svelte';

  /** `children` follow what was said. */
  const { task, decision, children }: { task: Task; decision: Decision; children: Snippet } =
    $props();
  const fetched = query('tasks.transcript', () => ({ id: task.id, decision: decision.number }));
  // After a failure the last result would be another decision's.
  const transcript = $derived(fetched.error ? undefined : fetched.value);
  const who = $derived(task.navigatorKind === 'agent' ? 'the agent' : 'the model');
</script>

<div class="columns">
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls) -->
  <section class="saw stack scrolls" aria-label="What {who} saw" tabindex="0">
    <h3>What {who} saw</h3>
    {#if !transcript}<Loading error={fetched.error} />{/if}
    {#if transcript}
      <PhotoStrip
        title="What {who} saw for decision {decision.number}"
        photos={transcript.images}
        columns={3}
      />
      <details>
        <summary>Its instructions</summary>
        <pre class="verbatim">{transcript.instructions}</pre>
      </details>
      <pre class="verbatim">{transcript.saw}</pre>
    {/if}
  </section>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls) -->
  <section class="said stack scrolls" aria-label="What {who} said" tabindex="0">
    <div class="stack">
      <h3>What {who} said</h3>
      {#if transcript}
        <pre class="verbatim">{transcript.said}</pre>
        {#if transcript.usage}<UsageFacts usage={transcript.usage} />{/if}
      {/if}
    </div>
    {@render children()}
  </section>
</div>

<style>
  .columns {
    display: grid;
    grid-template: minmax(0, 1fr) / minmax(0, 1fr) 380px;
    height: 760px;
    min-height: 0;
  }
  section {
    grid-auto-rows: max-content;
    padding: 16px 18px;
  }
  .said {
    gap: 18px;
    border-left: 1px solid var(--line);
  }
  details pre {
    margin-top: 8px;
  }
  @media (width < 860px) {
    .columns {
      display: block;
      overflow-y: auto;
    }
    .said {
      border-top: 1px solid var(--line);
      border-left: 0;
    }
  }
</style>
