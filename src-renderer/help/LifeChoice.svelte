<!-- How long an answer is to hold. It shares its row with the question's location. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { HelpRequest } from '../../src-main/api/records.ts';
  import { isAboutTheWay } from './answers.ts';
  import { lives, SPANS, type Life } from './life.svelte.ts';

  const { request, children }: { request: HelpRequest; children: Snippet } = $props();
  const life: Life = $derived(lives[request.id] ?? { span: 'lasting', until: '' });

  const change = (fields: Partial<Life>) => (lives[request.id] = { ...life, ...fields });
</script>

<div class="row">
  <div class="row grows">{@render children()}</div>
  {#if isAboutTheWay(request)}
    <span class="note">For this once</span>
  {:else}
    <label class="row note" title="How long robots may reuse this answer">
      {request.kind === 'target' ? 'A point:' : 'Answer:'}
      <select
        class={{ chosen: life.span !== 'lasting' }}
        aria-label="How long the answer holds"
        bind:value={() => life.span, (span) => change({ span })}
      >
        {#each Object.entries(SPANS) as [span, name] (span)}
          <option value={span}>{name}</option>
        {/each}
      </select>
    </label>
  {/if}
</div>
{#if life.span === 'until'}
  <input
    type="datetime-local"
    aria-label="When the answer ends"
    bind:value={() => life.until, (until) => change({ until })}
  />
{/if}
{#if request.kind === 'target'}
  <p class="note">Words about arriving are for this once.</p>
{/if}

<style>
  label {
    flex: none;
    gap: 2px;
  }
  select {
    width: auto;
    height: 24px;
    margin: -3px -2px -3px 0;
    padding: 0 2px;
    border-color: transparent;
    color: var(--text);
    font-weight: 500;
    cursor: pointer;
    field-sizing: content;
  }
  select:hover {
    background: var(--hover);
  }
  .chosen {
    background: var(--blue-wash);
    color: var(--blue);
  }
</style>
