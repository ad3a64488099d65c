<script lang="ts">
  import type { HelpRequest } from '../../src-main/api/records.ts';
  import ReplayLink from '../replay/ReplayLink.svelte';
  import { counted, moment } from '../shared/format.ts';
  import { ChevronDown, ChevronRight, Locate, MapPin, Warning } from '../shared/icons.ts';
  import StoredPhoto from '../shared/StoredPhoto.svelte';
  import { view } from '../shared/view.svelte.ts';
  import AnswerBubble from './AnswerBubble.svelte';
  import { lifeInWords, robotName } from './answers.ts';
  import Retract from './Retract.svelte';
  import ReuseRow from './ReuseRow.svelte';

  const UNANSWERED = {
    open: 'Waiting for an answer',
    interrupted: 'Interrupted before it was answered',
    withdrawn: 'Withdrawn without an answer',
    answered: '',
  };

  const { request }: { request: HelpRequest } = $props();
  const { answer, floor, views, retraction, reuses, reuseCount } = $derived(request);
  const unlisted = $derived(reuseCount - new Set(reuses.map(({ taskId }) => taskId)).size);
  let showsReuses = $state(false);

  const enlarge = () => (view.enlarged = { title: request.question, photos: views, first: 0 });
</script>

<div class="exchange">
  <p class="row note">
    <span class="grows one-line" title={request.goal}>
      <strong>{robotName(request.robotId)}</strong> · {request.goal}
    </span>
    {moment(request.askedAt)}
  </p>
  <div class="row asked">
    {#if views[0]}
      <button
        class="views"
        aria-label="Views"
        title={counted(views.length, 'photo')}
        onclick={enlarge}
      >
        <StoredPhoto photo={views[0]} alt="" />
      </button>
    {/if}
    <p class="question">{request.question}</p>
  </div>
  {#if answer}
    <div class="answer">
      <AnswerBubble {request} {answer} />
      <p class="note" title="Answered {moment(answer.answeredAt)}">
        {answer.author}{retraction ? '' : ` · ${lifeInWords(answer)}`}
      </p>
    </div>
  {:else}
    <p class="note answer">{UNANSWERED[request.status]}</p>
  {/if}
  {#if retraction}
    <p class="note">
      <span class="badge red">Retracted</span>
      by {retraction.author}, {moment(retraction.retractedAt)}{retraction.reason &&
        `: ${retraction.reason}`}
    </p>
  {/if}
  <div class="row wraps marks">
    {#if !retraction && request.contradicts.length > 0}
      <button
        class="badge amber"
        title="Another answer says otherwise. Open the review"
        onclick={() => (view.memoryTab = 'Review')}
      >
        <Warning />Disputed
      </button>
    {/if}
    {#each request.places as place (place.id)}
      <button class={['badge', { green: !retraction }]} onclick={() => view.openPlace(place.id)}>
        <MapPin /><span class="place-name one-line">{place.name}</span>
      </button>
    {/each}
    {#if reuseCount > 0}
      <button
        class="badge green"
        aria-expanded={showsReuses}
        onclick={() => (showsReuses = !showsReuses)}
      >
        Reused by {counted(reuseCount, 'task')}
        {#if showsReuses}<ChevronDown />{:else}<ChevronRight />{/if}
      </button>
    {/if}
  </div>
  {#if showsReuses}
    <ul aria-label="Reuses">
      {#each reuses as reuse (`${reuse.taskId} ${reuse.how}`)}<ReuseRow {reuse} />{/each}
    </ul>
    {#if unlisted > 0}
      <p class="note">And {counted(unlisted, 'earlier task')}.</p>
    {/if}
  {/if}
  <div class="row links">
    <button class="link" onclick={() => view.showOnMap(floor, [request.pose])}>
      <Locate />Show on the map
    </button>
    <ReplayLink taskId={request.taskId} />
    <span class="grows"></span>
    {#if answer && !retraction}<Retract {request} {answer} look="link" />{/if}
  </div>
</div>

<style>
  .exchange {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 6px;
  }
  .asked {
    align-items: start;
    gap: 6px;
    max-width: 94%;
  }
  .views {
    flex: none;
    width: 56px;
    border-radius: 6px;
    cursor: zoom-in;
  }
  .question {
    padding: 6px 10px;
    border-radius: 3px 12px 12px;
    background: var(--sunken);
  }
  .answer {
    display: grid;
    justify-items: end;
    justify-self: end;
    gap: 2px;
    max-width: 90%;
    text-align: end;
  }
  .answer :global(div) {
    text-align: start;
  }
  .marks:not(:has(*)) {
    display: none;
  }
  .marks .badge {
    height: 24px;
    border-radius: 12px;
  }
  .links {
    flex-wrap: wrap;
    gap: 0 10px;
    margin-bottom: -4px;
  }
  .links :global(.link) {
    min-height: 24px;
  }
</style>
