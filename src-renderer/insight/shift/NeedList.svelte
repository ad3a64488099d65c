<script lang="ts">
  import type { Need } from './needs.ts';

  const { need }: { need: Need } = $props();
  const id = $props.id();
</script>

<div class="need" role="group" aria-labelledby={id}>
  <h4 {id} class="row"><need.icon />{need.heading}</h4>
  <ul>
    {#each need.items as { title, detail, action, go }, index (index)}
      <li class="row">
        <p id="{id}-{index}" class="grows">
          <span class="one-line" {title}>{title}</span>
          <span class="note" title={detail}>{detail}</span>
        </p>
        <button class="button small" aria-describedby="{id}-{index}" onclick={go}>{action}</button>
      </li>
    {/each}
  </ul>
</div>

<style>
  .need {
    overflow: hidden;
    border: 1px solid var(--line);
    border-radius: var(--radius-large);
  }
  h4 {
    padding: 5px 12px;
    background: var(--amber-wash);
    color: var(--amber);
    font-size: 12px;
  }
  li {
    gap: 12px;
    padding: 6px 12px;
  }
  li + li {
    border-top: 1px solid var(--line);
  }
  .note {
    display: -webkit-box;
    overflow: hidden;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
    line-clamp: 2;
  }
</style>
