<!-- A banner for the alignment that most needs a person, and the home of the alignments' dialogs. -->
<script lang="ts">
  import { secondsSince } from '../client/clock.ts';
  import { live } from '../client/live.svelte.ts';
  import { namesOf, percentage } from '../shared/format.ts';
  import { MapIcon, X } from '../shared/icons.ts';
  import { overPanes } from '../shared/over-panes.ts';
  import { aligning, robotsOf } from './aligning.svelte.ts';
  import AlignmentDialog from './AlignmentDialog.svelte';
  import AlignmentList from './AlignmentList.svelte';

  /** Long enough for whoever comes in the next morning. */
  const NEWS_SECONDS = 24 * 3600;

  const pending = $derived(live.alignments.filter(({ status }) => status === 'pending'));
  const noticed = $derived(
    pending.find((alignment) => robotsOf(alignment).length > 0) ??
      pending.find((alignment) => !aligning.isDismissed(alignment)) ??
      live.alignments.find(
        (alignment) =>
          alignment.status === 'accepted' &&
          alignment.isAutomatic &&
          !aligning.isDismissed(alignment) &&
          secondsSince(alignment.createdAt) < NEWS_SECONDS,
      ),
  );
  const isPending = $derived(noticed?.status === 'pending');
  const waiting = $derived(noticed && isPending ? robotsOf(noticed) : []);
</script>

{#if noticed}
  <div
    class={['notice row', { isPending }]}
    hidden={aligning.isOpen}
    role="group"
    aria-label="Map alignment"
  >
    <MapIcon />
    {#if isPending}
      <p class="grows" role="alert">
        <strong>The map from {noticed.source} needs aligning.</strong>
        It may be of {noticed.floor}.
        {#if waiting.length > 0}{namesOf(waiting)} can take no task until you decide.{/if}
      </p>
    {:else}
      <p class="grows" role="status">
        The map from {noticed.source} was aligned with {noticed.floor} automatically, with
        {percentage(noticed.agreement)} agreement.
      </p>
    {/if}
    <button class="button small quiet" aria-haspopup="dialog" onclick={() => aligning.list()}>
      All alignments{pending.length > 1 ? ` (${pending.length} pending)` : ''}
    </button>
    <button
      class={['button small', { attention: isPending }]}
      aria-haspopup="dialog"
      onclick={() => aligning.open(noticed.id)}
    >
      {isPending ? 'Align the map…' : 'Check it…'}
    </button>
    {#if waiting.length === 0}
      <button
        class="button small quiet icon"
        aria-label="Dismiss"
        onclick={() => aligning.dismiss(noticed)}
      >
        <X />
      </button>
    {/if}
  </div>
{/if}

{#if aligning.isOpen}
  {#key aligning.subject && `${aligning.subject.id} ${aligning.subject.status}`}
    <div {@attach overPanes(() => aligning.close())}>
      {#if aligning.subject}
        <AlignmentDialog alignment={aligning.subject} />
      {:else}
        <AlignmentList />
      {/if}
    </div>
  {/key}
{/if}

<style>
  .notice {
    flex: none;
    flex-wrap: wrap;
    justify-content: end;
    padding: 5px 14px 5px 18px;
    border-bottom: 1px solid var(--line);
    background: var(--sunken);
    color: var(--muted);
  }
  .notice[hidden] {
    display: none;
  }
  .notice p {
    flex-basis: 260px;
  }
  .isPending {
    border-color: var(--amber-line);
    background: var(--amber-wash);
    color: var(--amber);
  }
</style>
