<script lang="ts">
  import type { PlaceEvidence } from '../../src-main/api/curation.ts';
  import { live } from '../client/live.svelte.ts';
  import { moment } from '../shared/format.ts';

  const KINDS: Record<PlaceEvidence['kind'], string> = {
    seen: 'Seen',
    missing: 'Missing',
    changed: 'Changed',
    blocked: 'Blocked',
  };
  const AT_FIRST = 4;

  const { evidence }: { evidence: PlaceEvidence[] } = $props();
  let showsAll = $state(false);
  const shown = $derived(showsAll ? evidence : evidence.slice(0, AT_FIRST));
</script>

<ol class="stack" aria-label="Evidence">
  {#each shown as { at, robotId, kind, detail }, index (index)}
    <li class={{ seen: kind === 'seen' }}>
      <p class="row">
        <strong class="grows">{KINDS[kind]}</strong>
        <span class="note one-line">
          {live.robot(robotId)?.name ?? 'A removed robot'} · {moment(at)}
        </span>
      </p>
      <p class="note">{detail}</p>
    </li>
  {:else}
    <li class="none note">No robot has reported on it.</li>
  {/each}
</ol>
{#if shown.length < evidence.length}
  <button class="link" onclick={() => (showsAll = true)}>Show all {evidence.length}</button>
{/if}

<style>
  ol {
    gap: 6px;
    font-size: 12px;
  }
  li {
    padding-left: 8px;
    border-left: 2px solid var(--amber-fill);
  }
  .seen {
    border-color: var(--green);
  }
  .none {
    border-color: var(--line-strong);
  }
  strong {
    min-width: fit-content;
  }
  .link {
    margin-top: 6px;
  }
</style>
