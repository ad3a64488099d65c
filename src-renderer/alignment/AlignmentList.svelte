<script lang="ts">
  import { live } from '../client/live.svelte.ts';
  import Dialog from '../shared/Dialog.svelte';
  import Empty from '../shared/Empty.svelte';
  import { moment, percentage } from '../shared/format.ts';
  import { ChevronRight, MapIcon } from '../shared/icons.ts';
  import { aligning } from './aligning.svelte.ts';
  import Standing from './Standing.svelte';
</script>

<Dialog title="Alignments" width="620px" onclose={() => aligning.close()}>
  {#if live.alignments.length > 0}
    <ul class="scrolls" aria-label="Alignments">
      {#each live.alignments as alignment (alignment.id)}
        <li>
          <button class="row" onclick={() => aligning.open(alignment.id)}>
            <span class="grows">
              <strong class="one-line">From {alignment.source}, on {alignment.floor}</strong>
              <span class="note">
                {moment(alignment.createdAt)} · {percentage(alignment.agreement)} agreement
              </span>
            </span>
            <Standing {alignment} />
            <ChevronRight />
          </button>
        </li>
      {/each}
    </ul>
  {:else}
    <Empty icon={MapIcon} title="No alignments">
      One appears when a robot or a file brings a new map of a stored floor.
    </Empty>
  {/if}
</Dialog>

<style>
  ul {
    flex: 0 1 auto;
  }
  li + li {
    border-top: 1px solid var(--line);
  }
  button {
    width: 100%;
    padding: 10px 14px 10px 18px;
  }
  button:hover {
    background: var(--sunken);
  }
</style>
