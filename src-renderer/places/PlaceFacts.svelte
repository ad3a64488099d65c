<script lang="ts">
  import type { Place } from '../../src-main/api/records.ts';
  import { coordinates, degrees, moment } from '../shared/format.ts';
  import { Locate } from '../shared/icons.ts';
  import { view } from '../shared/view.svelte.ts';
  import Confidence from './Confidence.svelte';

  const ORIGINS: Record<Place['origin'], string> = {
    operator: 'by an operator',
    visit: 'on a visit',
    landmark: 'in passing',
  };

  const { place }: { place: Place } = $props();

  const when = (time: number | null) => (time === null ? 'Never' : moment(time));
</script>

<dl class="facts">
  {#if place.aliases.length > 0}
    <dt>Also called</dt>
    <dd>{place.aliases.join(' · ')}</dd>
  {/if}
  <dt>Where</dt>
  <dd>
    <button class="link" onclick={() => view.showOnMap(place.floor, [place])}>
      <Locate />{place.floor} · {coordinates(place)} · {degrees(place.yaw)}°
    </button>
  </dd>
  {#if place.objects.length > 0}
    <dt>Nearby</dt>
    <dd>{place.objects.join(', ')}</dd>
  {/if}
  {#if place.status === 'active'}
    <dt>Confidence</dt>
    <dd><Confidence {place} /></dd>
  {/if}
  {#if place.expiresAt !== null}
    <dt>Good until</dt>
    <dd>{moment(place.expiresAt)}, like the answer that it came of</dd>
  {/if}
  <dt>Created</dt>
  <dd>{moment(place.createdAt)}, {ORIGINS[place.origin]}</dd>
  <dt>Last seen</dt>
  <dd>{when(place.seenAt)}</dd>
  <dt>Last visited</dt>
  <dd>{when(place.visitedAt)}</dd>
  {#if place.reviewedAt !== null}
    <dt>Vouched for</dt>
    <dd>{moment(place.reviewedAt)}</dd>
  {/if}
</dl>
