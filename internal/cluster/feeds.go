package cluster

func (t *Target) feeds() []feed {
	var feeds []feed
	for _, kind := range t.watched {
		f := feed{name: kind.GroupResource().String(), resource: t.conn.client(kind.resource, t.options.Namespace), slim: t.secrets.hideInStatus}
		f.keeps = func(obj *object) bool { return t.lab != nil || obj.GetNamespace() == kind.scope(t.options.Namespace) }
		if kind.mapping.Kind == "Namespace" && t.lab == nil {
			f.fields = "metadata.name=" + t.options.Namespace
			f.keeps = func(obj *object) bool { return obj.GetName() == t.options.Namespace }
		}
		feeds = append(feeds, f)
	}
	if t.seesEvents {
		feeds = append(feeds, feed{
			name: "events", resource: t.conn.client(events, t.options.Namespace),
			keeps: func(obj *object) bool { return t.lab != nil || obj.GetNamespace() == t.options.Namespace },
		})
	}
	if t.seesAllPods {
		feeds = append(feeds, feed{
			name: "the pods of other namespaces", resource: t.conn.client(pods, ""), slim: keepOnlyRequests,
			fields: "spec.nodeName!=,status.phase!=Succeeded,status.phase!=Failed,metadata.namespace!=" + t.options.Namespace,
			keeps:  func(obj *object) bool { return obj.GetNamespace() != t.options.Namespace },
		})
	}
	return feeds
}
