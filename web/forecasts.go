package web

func (s *Server) forecastRoutes(site) {}
