<script lang="ts">
  import { live } from '../client/live.svelte.ts';
  import { Question } from '../shared/icons.ts';
  import HelpCard from './HelpCard.svelte';

  const waiting = $derived(live.help.length > 0);
</script>

<section id="help-queue" class={['pane', { waiting }]} aria-label="Help queue">
  <div class="title row">
    <Question />
    <h2 class="grows">{waiting ? 'Your help is needed' : 'Help queue'}</h2>
    <span class={waiting ? 'badge amber' : 'note'} role="status">
      {waiting ? `${live.help.length} waiting` : 'Nobody is waiting'}
    </span>
  </div>
  {#if waiting}
    <div class="cards scrolls">
      {#each live.help as request (request.id)}<HelpCard {request} />{/each}
    </div>
  {/if}
</section>

<style>
  section {
    border-bottom: 1px solid var(--line);
  }
  .waiting {
    border-color: var(--amber-line);
    background: var(--amber-wash);
  }
  .title {
    flex: none;
    height: 42px;
    padding: 0 14px;
  }
  .waiting .title {
    color: var(--amber);
  }
  .cards {
    display: grid;
    flex: 0 1 auto;
    grid-template-columns: minmax(0, 1fr);
    gap: 8px;
    padding: 0 8px 8px;
  }
</style>
