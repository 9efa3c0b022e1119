package serveconfig

import "testing"

func TestAPathGoesToTheLongestPrefixOfWholeSegments(t *testing.T) {
	applications := []Application{{}, {RoutePrefix: "/shop"}, {RoutePrefix: "/shop/cart"}, {RoutePrefix: "/"}}
	for path, want := range map[string]string{
		"": "/shop", "/shop": "/shop", "/shop/": "/shop", "/shop?page=2": "/shop", "/shop/cart/1": "/shop/cart", "/shop/carton": "/shop",
		"/shopping": "/", "/?to=/shop": "/",
	} {
		if got := Route(applications, path); got == nil || got.RoutePrefix != want {
			t.Errorf("%q goes to %+v, want %s", path, got, want)
		}
	}
	if got := Route(applications[:3], "/shopping"); got != nil {
		t.Errorf("a path without a route goes to %+v", got)
	}
}
