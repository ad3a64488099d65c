<script lang="ts">
  import type { HelpRequest } from '../../src-main/api/records.ts';
  import { live } from '../client/live.svelte.ts';
  import { coordinates, moment } from '../shared/format.ts';
  import { Crosshair, Images, Locate, MapPin } from '../shared/icons.ts';
  import { view } from '../shared/view.svelte.ts';

  const UNANSWERED = {
    open: 'Waiting for an answer',
    interrupted: 'Interrupted before it was answered',
    withdrawn: 'Withdrawn without an answer',
    answered: '',
  };

  const { request }: { request: HelpRequest } = $props();
  const { answer, floor, views } = $derived(request);
  const point = $derived(answer?.point);
  const words = $derived.by(() => {
    if (!answer || answer.text || answer.opened === null) return answer?.text;
    return answer.opened ? 'The way was cleared' : 'The way could not be cleared';
  });

  const enlarge = () => (view.enlarged = { title: request.question, photos: views, first: 0 });
</script>

<div class="exchange">
  <p class="row note">
    <span class="grows one-line" title={request.goal}>
      <strong>{live.robot(request.robotId)?.name ?? 'A removed robot'}</strong> · {request.goal}
    </span>
    {moment(request.askedAt)}
  </p>
  <p class="bubble">{request.question}</p>
  {#if answer}
    <div class="bubble answer">
      {#if words}<p>{words}</p>{/if}
      {#if point}
        <button class="link" onclick={() => view.showOnMap(floor, [point])}>
          <Crosshair />Pointed at {coordinates(point)}
        </button>
      {/if}
    </div>
  {:else}
    <p class="note answer">{UNANSWERED[request.status]}</p>
  {/if}
  <div class="row wraps links">
    <button class="link" onclick={() => view.showOnMap(floor, [request.pose])}>
      <Locate />Show on the map
    </button>
    {#if views.length > 0}<button class="link" onclick={enlarge}><Images />Views</button>{/if}
    {#each request.places as place (place.id)}
      <button class="badge green" onclick={() => view.openPlace(place.id)}>
        <MapPin /><span class="place-name one-line">{place.name}</span>
      </button>
    {/each}
  </div>
</div>

<style>
  .exchange {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 6px;
  }
  .bubble {
    justify-self: start;
    max-width: 90%;
    padding: 6px 10px;
    border-radius: 3px 12px 12px;
    background: var(--sunken);
  }
  .answer {
    justify-self: end;
  }
  .bubble.answer {
    display: grid;
    border-radius: 12px 12px 3px;
    background: var(--blue-wash);
  }
  .links {
    column-gap: 12px;
  }
</style>
