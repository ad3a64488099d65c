<script lang="ts">
  import { live } from '../client/live.svelte.ts';
  import { Question } from '../shared/icons.ts';
  import AlertChoices from './AlertChoices.svelte';
  import { alerts } from './alerts.svelte.ts';
  import { whoWaits } from './answers.ts';
  import CardSlot from './CardSlot.svelte';
  import { cards } from './cards.svelte.ts';
  import { goToCard } from './focus.ts';

  const waiting = $derived(live.help.length > 0);
  const shown = $derived(cards.all);
  const lastOpen = $derived(shown.findLastIndex(({ settled }) => !settled));
  let isHovered = $state(false);

  $effect.pre(() => cards.follow());
</script>

<section
  id="help-queue"
  class={['pane', { waiting }]}
  aria-label="Help queue"
  tabindex="-1"
  onpointerenter={() => (isHovered = true)}
  onpointerleave={() => (isHovered = false)}
>
  <div class="title row">
    <Question />
    <h2 class="grows">{waiting ? 'Your help is needed' : 'Help queue'}</h2>
    <span class={waiting ? 'badge amber' : 'note'} role="status">
      {#if waiting}{live.help.length} waiting
      {:else if live.offline}Not known
      {:else}Nobody is waiting{/if}
    </span>
    <AlertChoices />
  </div>
  {#if !waiting && alerts.permission === 'default' && alerts.isWanted}
    <p class="offer note">
      Away from this tab?
      <button class="link" onclick={() => alerts.notify(true)}>Turn on notifications</button>
    </p>
  {/if}
  {#if shown.length > 0}
    <div class="cards scrolls">
      {#each shown as { request, settled }, index (request.id)}
        <CardSlot {request} {settled} isAboveOthers={index < lastOpen} {isHovered} />
      {/each}
    </div>
  {/if}
  <!-- Below the cards, so that a second question does not move the first. -->
  {#if live.help.length > 1}
    <nav class="row wraps" aria-label="Go to a question">
      {#each live.help as request (request.id)}
        <button class="badge" title={request.question} onclick={() => goToCard(request.id)}>
          <span class="one-line">{whoWaits(request)}</span>
        </button>
      {/each}
    </nav>
  {/if}
</section>

<style>
  section {
    border-bottom: 1px solid var(--line);
    outline: 0;
  }
  .waiting {
    border-color: var(--amber-line);
    background: var(--amber-wash);
  }
  .title {
    flex: none;
    height: 42px;
    padding: 0 6px 0 14px;
  }
  .waiting .title {
    color: var(--amber);
  }
  .offer {
    margin-top: -8px;
    padding: 0 14px 8px 37px;
  }
  .offer .link {
    min-height: 24px;
  }
  .cards {
    display: grid;
    flex: 0 1 auto;
    grid-template-columns: minmax(0, 1fr);
    grid-auto-rows: max-content;
    gap: 8px;
    padding: 0 8px 8px;
  }
  nav {
    flex: none;
    max-height: 68px;
    padding: 6px 8px;
    overflow-y: auto;
    border-top: 1px solid var(--amber-line);
  }
  nav button {
    height: 24px;
    border: 1px solid var(--amber-line);
    border-radius: 12px;
    background: var(--raised);
    color: var(--amber);
  }
</style>
