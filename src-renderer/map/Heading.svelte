<!-- An arrowhead beside a pin: the way that a robot faces there. -->
<script lang="ts">
  const { yaw }: { yaw: number } = $props();
</script>

<span style:rotate="{-yaw}rad"></span>

<style>
  span {
    position: absolute;
    inset: calc(50% - 19px);
    background: var(--pin);
    clip-path: polygon(100% 50%, 79% 35%, 79% 65%);
    pointer-events: none;
  }
</style>
